import { listTasks } from "../api/lists";
import type { Task, WorkflowVersion } from "../api/types";
import { useLive } from "../lib/live";
import { useMe } from "../session/me";
import { Loaded } from "../ui/Notice";
import { Card } from "./Card";
import { FilterBar } from "./FilterBar";
import { listFlagged, type Filter } from "./filters";
import { useCardFocus } from "./focus";
import { useLimits } from "./limits";

/** The tasks of every workflow, and those with none, open ones first. */
export function AllTasks({ workflows, filter }: { workflows: WorkflowVersion[]; filter?: Filter }) {
  const { subject } = useMe();
  const limits = useLimits();
  useCardFocus();
  const live = useLive(async () => {
    const [flagged, all] = await Promise.all([
      listFlagged(undefined, subject, filter, limits.of),
      listTasks({}, limits.of("all")),
    ]);
    return { ...flagged, all };
  }, [limits.key, filter?.code].join());

  const list = filter?.id ?? "all";
  const place = ({ workflow_id, step_id }: Task) =>
    workflow_id ? `${workflows.find(({ id }) => id === workflow_id)?.name ?? workflow_id} · ${step_id}` : "No workflow";

  return (
    <Loaded live={live}>
      {(lists) => (
        <>
          <FilterBar workflowID="" active={filter} flagged={lists} />
          <ul class="task-list">
            {lists[list].tasks.map((task) => (
              <Card key={task.id} task={task} place={place(task)} />
            ))}
            {lists[list].tasks.length === 0 && <li class="muted">{filter?.empty ?? "There are no tasks."}</li>}
            {lists[list].more && (
              <li>
                <button class="quiet" onClick={() => limits.raise(list)}>
                  Show more
                </button>
              </li>
            )}
          </ul>
        </>
      )}
    </Loaded>
  );
}
