import { useEffect } from "preact/hooks";
import { listTasks, listWorkflows } from "../api/lists";
import { useLive } from "../lib/live";
import { links, useTitle } from "../lib/route";
import { Icon } from "../ui/Icon";
import { Loaded, Notice } from "../ui/Notice";
import { AllTasks } from "./AllTasks";
import { Board } from "./Board";
import { filterName, filterNamed } from "./filters";

/** Where the Board link returns to. */
export const lastBoard = { link: "" };

const stuckSample = 100;

/** One workflow's board, or with no id the list of every task, under a tab for each. */
export function BoardPage({ workflowID, filter: filterID }: { workflowID: string; filter: string }) {
  const live = useLive(listWorkflows);
  const stuck = useLive(() => listTasks({ state: "stuck" }, stuckSample)).data?.tasks ?? [];
  const filter = filterNamed(filterID);
  const kept = filterName(filter);
  const current = live.data?.find(({ id }) => id === workflowID);
  const title = workflowID ? (current?.name ?? workflowID) : "All tasks";
  useTitle(title);
  useEffect(() => {
    lastBoard.link = links.board(workflowID, kept);
  }, [workflowID, kept]);

  return (
    <div class="page board-page">
      <h1 class="unseen">{title}</h1>
      <nav class="tabs" aria-label="Workflows">
        <a href={links.board("", kept)} aria-current={!workflowID}>
          All tasks
        </a>
        {live.data?.map(({ id, name }) => (
          <a key={id} href={links.board(id, kept)} aria-current={id === workflowID}>
            <span class="clip">{name}</span>
            {stuck.some((task) => task.workflow_id === id) && <Icon name="stuck" label="Has stuck tasks" />}
          </a>
        ))}
      </nav>
      <Loaded live={live.data ? { data: live.data } : live}>
        {(workflows) => {
          if (current) return <Board key={current.id} latest={current} filter={filter} />;
          if (!workflowID) return <AllTasks workflows={workflows} filter={filter} />;
          return <Notice tone="note">There is no workflow “{workflowID}”. Choose one above.</Notice>;
        }}
      </Loaded>
    </div>
  );
}
