import { useEffect, useRef } from "preact/hooks";
import { listTasks, listWorkflows } from "../api/lists";
import { useLive } from "../lib/live";
import { links, useTitle } from "../lib/route";
import { useMe } from "../session/me";
import { Icon } from "../ui/Icon";
import { Loaded, Notice } from "../ui/Notice";
import { Board } from "./Board";
import { FilteredList } from "./FilteredList";
import { filterName, filterNamed } from "./filters";
import { SearchBox, SearchResults } from "./Search";

/** Where the Board link returns to, for each person. */
export const lastBoards = new Map<string, string>();

const stuckSample = 30;

/** The ids of those workflows that have stuck tasks. One request tells, unless many are stuck. */
async function stuckAmong(workflowIDs: string[]): Promise<Set<string>> {
  if (workflowIDs.length === 0) return new Set();
  const { tasks, more } = await listTasks({ state: "stuck" }, stuckSample);
  const stuck = new Set(tasks.map((task) => task.workflow_id));
  const unseen = more ? workflowIDs.filter((id) => !stuck.has(id)) : [];
  const batches = await Promise.all(unseen.map((id) => listTasks({ workflow_id: id, state: "stuck" }, 1)));
  for (const task of batches.flatMap((batch) => batch.tasks)) stuck.add(task.workflow_id);
  return stuck;
}

/** One workflow's board, or with no id the list of every task, under a tab for each. */
export function BoardPage({
  workflowID,
  filter: filterID,
  search,
}: {
  workflowID: string;
  filter: string;
  search: string;
}) {
  const { subject } = useMe();
  const live = useLive(listWorkflows);
  const ids = live.data?.map(({ id }) => id) ?? [];
  const stuck = useLive(() => stuckAmong(ids), ids.join("/")).data;
  const filter = filterNamed(filterID);
  const kept = filterName(filter);
  const current = live.data?.find(({ id }) => id === workflowID);
  const title = workflowID ? (current?.name ?? workflowID) : "All tasks";
  useTitle(title);
  useEffect(() => {
    lastBoards.set(subject, links.board(workflowID, kept));
  }, [subject, workflowID, kept]);

  const tabs = useRef<HTMLElement>(null);
  // The marks widen the tabs.
  const layout = `${current?.id} ${stuck?.size}`;
  useEffect(() => {
    const tab = tabs.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (tab) tabs.current?.scrollTo({ left: tab.offsetLeft - (tabs.current.clientWidth - tab.offsetWidth) / 2 });
  }, [layout]);

  const content = () => {
    if (search) return <SearchResults key={search} words={search} />;
    if (!workflowID || filter?.id === "ended") {
      return <FilteredList key={workflowID} workflowID={workflowID} filter={filter} />;
    }
    if (current) return <Board key={current.id} latest={current} filter={filter} />;
    return (
      <Loaded live={live}>
        {() => <Notice tone="note">There is no workflow “{workflowID}”. Choose one above.</Notice>}
      </Loaded>
    );
  };

  return (
    <div class="page board-page">
      <h1 class="unseen">{title}</h1>
      <div class="board-bar">
        <nav ref={tabs} class="tabs" aria-label="Workflows">
          <a href={links.board("", kept)} aria-current={!workflowID}>
            All tasks
          </a>
          {live.data?.map(({ id, name }) => (
            <a key={id} href={links.board(id, kept)} aria-current={id === workflowID}>
              <span class="clip">{name}</span>
              {stuck?.has(id) && <Icon name="stuck" label="Has stuck tasks" />}
            </a>
          ))}
        </nav>
        <SearchBox words={search} />
      </div>
      {content()}
    </div>
  );
}
