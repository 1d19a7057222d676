import { about, api, ApiError, ok } from "../api/client";
import { listWorkflows, migrate } from "../api/lists";
import type { WorkflowVersion } from "../api/types";
import { getWorkflow, retiredSteps, stepName } from "../api/workflows";
import { useLive } from "../lib/live";
import { links } from "../lib/route";
import { count } from "../lib/words";
import { FormDialog } from "../ui/Dialog";
import { Folded } from "../ui/Folded";
import { Loaded, Notice } from "../ui/Notice";

/** What a migration does, or in a dry run would do. */
export interface Effect {
  dryRun: boolean;
  version: number;
  migrated: number;
  released: number;
  /** The tasks that move, end or stay behind. */
  tasks: { id: string; title?: string; words: string }[];
}

/** Each title costs a request, so the rest go by their ids. */
const mostTitles = 20;

const titleOf = (id: string) =>
  ok(api.GET("/tasks/{id}", { params: about(id) })).then(
    ({ task }) => task.title,
    () => undefined,
  );

async function effectOf(id: string, dryRun: boolean): Promise<Effect> {
  const pages = await migrate(id, dryRun);
  const version = Math.max(...pages.map((page) => page.version));
  const latest = await getWorkflow(id, version);
  const leftBehind = pages.flatMap((page) => page.left_behind);
  const retired = { ...latest, steps: leftBehind.length > 0 ? await retiredSteps(latest) : [] };

  const moves = pages
    .flatMap((page) => page.moved)
    .map(({ task_id, from, to, outcome }) => {
      const move =
        from !== to && `${dryRun ? "move" : "moved"} from ${stepName(latest, from)} to ${stepName(latest, to)}`;
      const end = outcome && `${dryRun ? "be" : "was"} ${outcome}`;
      return { id: task_id, words: (dryRun ? "would " : "") + [move, end].filter(Boolean).join(", and ") };
    });
  const stays = leftBehind.map(({ task_id, step_id }) => ({
    id: task_id,
    words: `${dryRun ? "would stay" : "stays"} behind at ${stepName(retired, step_id)}, which version ${version} lacks`,
  }));
  const tasks = await Promise.all(
    [...moves, ...stays].map(async (task, n) => (n < mostTitles ? { ...task, title: await titleOf(task.id) } : task)),
  );
  const total = (list: "migrated" | "released") => pages.flatMap((page) => page[list]).length;
  return { dryRun, version, migrated: total("migrated"), released: total("released"), tasks };
}

export function MigrateDialog({ workflow, onDone }: { workflow: WorkflowVersion; onDone: (effect: Effect) => void }) {
  const { id, name } = workflow;
  const preview = useLive(() => effectOf(id, true));
  const confirm = async () => {
    if (!preview.data) throw new ApiError("Its effect is not known yet. Read that first.");
    const latest = (await listWorkflows()).find((each) => each.id === id);
    if (latest?.version !== preview.data.version)
      throw new ApiError("A newer version has just been pushed. Read its effect first.");
    onDone(await effectOf(id, false));
  };
  return (
    <FormDialog title={`Migrate the tasks of ${name}?`} submit="Migrate" action={confirm}>
      <p>Each keeps its step, seats and verdicts, and is judged by the latest version's gates.</p>
      <Loaded live={preview}>{(effect) => <EffectNotice {...effect} />}</Loaded>
    </FormDialog>
  );
}

export function EffectNotice({ dryRun, version, migrated, released, tasks }: Effect) {
  return (
    <Notice tone={tasks.length > 0 ? "attention" : dryRun ? "note" : "approved"} role="status">
      <p>
        <strong>
          {dryRun ? "This would migrate" : "Migrated"} {count(migrated, "task")} to version {version}
          {released > 0 && `, and ${dryRun ? "release" : "released"} ${released}`}.
        </strong>{" "}
        {dryRun && migrated > 0 && tasks.length === 0 && "None would move."}
      </p>
      <Folded items={tasks} name="tasks" urgent={() => false} class="stack tight">
        {({ id, title, words }) => (
          <li key={id}>
            <a href={links.task(id)} dir="auto">
              {title ?? id}
            </a>{" "}
            {words}.
          </li>
        )}
      </Folded>
    </Notice>
  );
}
