import { listTasks } from "../api/lists";
import type { Step, WorkflowVersion } from "../api/types";
import { isGate, getWorkflow, retiredSteps } from "../api/workflows";
import { useLive } from "../lib/live";
import { links } from "../lib/route";
import { useMe } from "../session/me";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Notice";
import { Card } from "./Card";
import { arrange, type Arranged, type Column } from "./columns";
import { FilterBar } from "./FilterBar";
import { listFlagged, type Flag } from "./filters";
import { useCardFocus } from "./focus";
import { useLimits } from "./limits";

const columnList = (step: Step) => `step/${step.id}`;

/** An end's column shows only its latest tasks. Every other column leaves out those that have ended. */
const latestEnded = 5;

export function Board({ latest: { id, version }, filter }: { latest: WorkflowVersion; filter?: Flag }) {
  const { subject } = useMe();
  const limits = useLimits(`board ${id}`);
  useCardFocus();

  // Reading every earlier version can take a while, so the board does not wait for it.
  const earlier = useLive(() => getWorkflow(id, version).then(retiredSteps), String(version));
  const retired = earlier.data ?? [];

  const live = useLive(
    async () => {
      const { steps } = await getWorkflow(id, version);
      const gone = retired.filter((old) => !steps.some((step) => step.id === old.id));
      const read = async (step: Step): Promise<Column> => ({
        step,
        retired: gone.includes(step),
        ...(await (step.end
          ? listTasks({ workflow_id: id, step_id: step.id }, latestEnded)
          : listTasks({ workflow_id: id, step_id: step.id, outcome: "open" }, limits.of(columnList(step))))),
      });
      const [flagged, ...columns] = await Promise.all([
        listFlagged(id, subject, filter, limits.of),
        ...[...steps, ...gone].map(read),
      ]);
      return { flagged, columns };
    },
    [version, limits.key, filter?.code, ...retired.map(columnList)].join(),
  );

  return (
    <Loaded live={{ data: live.data, error: live.error ?? earlier.error }}>
      {({ flagged, columns }) => (
        <>
          <div class="row">
            <FilterBar workflowID={id} active={filter} flagged={flagged} />
            {filter && flagged[filter.id].more && (
              <button class="quiet" onClick={() => limits.raise(filter.id)}>
                Show more
              </button>
            )}
            {filter && flagged[filter.id].tasks.length === 0 && <p class="muted">{filter.empty}</p>}
            {!filter && columns.every(({ tasks }) => tasks.length === 0) && (
              <p class="muted">This workflow has no open tasks.</p>
            )}
          </div>
          <div class={filter ? "columns filtered" : "columns"} role="group" aria-label="Steps" tabIndex={0}>
            {arrange(columns, flagged, filter).map((column) => (
              <BoardColumn
                key={column.step.id}
                workflowID={id}
                column={column}
                onMore={() => limits.raise(columnList(column.step))}
              />
            ))}
          </div>
        </>
      )}
    </Loaded>
  );
}

function BoardColumn({ workflowID, column, onMore }: { workflowID: string; column: Arranged; onMore: () => void }) {
  const { step, tasks, more, retired } = column;
  const name = step.name || step.id;
  return (
    <section class={tasks.length > 0 ? "column" : "column vacant"} aria-label={name}>
      <header>
        <h2 class="clip">{name}</h2>
        <span class="muted">{more ? `${column.read}+` : tasks.length}</span>
        <small>
          {retired && <span>Earlier version</span>}
          {step.wip_limit && <span>Limit {step.wip_limit}</span>}
          {step.end && (
            <span>
              <Icon name="end" /> End
            </span>
          )}
          {isGate(step) && (
            <span>
              <Icon name="gate" /> Gate
            </span>
          )}
        </small>
      </header>
      <ul>
        {tasks.map((task) => (
          <Card key={task.id} task={task} />
        ))}
        {more && (
          <li>
            {step.end ? (
              <a class="button quiet" href={links.board(workflowID, "ended")}>
                All ended tasks
              </a>
            ) : (
              <button class="quiet" onClick={onMore}>
                Show more
              </button>
            )}
          </li>
        )}
      </ul>
    </section>
  );
}
