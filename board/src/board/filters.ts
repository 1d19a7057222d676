import { listTasks, type Batch } from "../api/lists";
import { attentionCodeValues, detailsOutcomeValues } from "../api/schema";

/** The filters whose tasks are counted, on every list. */
export const flags = [
  { id: "stuck", label: "Stuck", icon: "stuck", empty: "Nothing is stuck." },
  {
    id: "attention",
    label: "Needs attention",
    icon: "attention",
    empty: "Nothing needs attention.",
    choice: { name: "Cause", codes: attentionCodeValues },
  },
  { id: "mine", label: "Waiting on me", icon: "user", empty: "Nothing is waiting on you." },
] as const;

export const ended = {
  id: "ended",
  label: "Ended",
  icon: "archive",
  empty: "No such task has ended.",
  choice: { name: "Outcome", codes: detailsOutcomeValues },
} as const;

interface Narrowing {
  /** What the filter can be narrowed by. */
  choice?: { name: string; codes: readonly string[] };
  /** The cause or the outcome that was chosen. */
  code?: string;
}

export type Flag = (typeof flags)[number] & Narrowing;
export type Filter = Flag | (typeof ended & Narrowing);

/** In an address, a filter is known by its id, or by its code. */
export const filterName = (filter?: Filter) => filter?.code ?? filter?.id;

export function filterNamed(name: string): Filter | undefined {
  const filters: Filter[] = [...flags, ended];
  const narrowed = filters.find(({ choice }: Narrowing) => choice?.codes.includes(name));
  return narrowed ? { ...narrowed, code: name } : filters.find(({ id }) => id === name);
}

export type Flagged = Record<Flag["id"], Batch>;

export const tally = ({ tasks, more }: Batch) => `${tasks.length}${more ? "+" : ""}`;

/** Reads the tasks that match each flag, in one workflow or in all. */
export async function listFlagged(
  workflowID: string | undefined,
  subject: string,
  active: Filter | undefined,
  wanted: (list: string) => number,
): Promise<Flagged> {
  const scope = { workflow_id: workflowID };
  const cause = active?.id === "attention" ? active.code : undefined;
  const [stuck, attention, mine] = await Promise.all([
    listTasks({ ...scope, state: "stuck" }, wanted("stuck")),
    listTasks({ ...scope, attention: cause ?? "true" }, wanted("attention")),
    listTasks({ ...scope, waiting_on: subject }, wanted("mine")),
  ]);
  return { stuck, attention, mine };
}
