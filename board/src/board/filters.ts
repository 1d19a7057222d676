import { listTasks, type Batch } from "../api/lists";
import { attentionCodeValues } from "../api/schema";
import type { Attention } from "../api/types";

export const filters = [
  { id: "stuck", label: "Stuck", icon: "stuck", empty: "Nothing is stuck." },
  { id: "attention", label: "Needs attention", icon: "attention", empty: "Nothing needs attention." },
  { id: "mine", label: "Waiting on me", icon: "user", empty: "Nothing is waiting on you." },
] as const;

/** `code` narrows the tasks that need attention to those with one cause. */
export type Filter = (typeof filters)[number] & { code?: Attention["code"] };

/** In an address, a filter is known by its id, or by its attention code. */
export const filterName = (filter?: Filter) => filter?.code ?? filter?.id;

export function filterNamed(name: string): Filter | undefined {
  const code = attentionCodeValues.find((each) => each === name);
  const filter = filters.find(({ id }) => id === (code ? "attention" : name));
  return filter && { ...filter, code };
}

export type Flagged = Record<Filter["id"], Batch>;

export const tally = ({ tasks, more }: Batch) => `${tasks.length}${more ? "+" : ""}`;

/** Reads the tasks that match each filter, in one workflow or in all. */
export async function listFlagged(
  workflowID: string | undefined,
  subject: string,
  active: Filter | undefined,
  wanted: (list: string) => number,
): Promise<Flagged> {
  const scope = { workflow_id: workflowID };
  const [stuck, attention, mine] = await Promise.all([
    listTasks({ ...scope, state: "stuck" }, wanted("stuck")),
    listTasks({ ...scope, attention: active?.code ?? "true" }, wanted("attention")),
    listTasks({ ...scope, waiting_on: subject }, wanted("mine")),
  ]);
  return { stuck, attention, mine };
}
