import { useLayoutEffect } from "preact/hooks";
import { listTasks } from "../api/lists";
import { useLive } from "../lib/live";
import { currentRoute, links } from "../lib/route";
import { useMe } from "../session/me";
import { Loaded } from "../ui/Notice";
import { lastBoards } from "./BoardPage";
import { FirstRun } from "./FirstRun";

/** With no tasks there is nowhere to go. */
async function findStart(subject: string): Promise<{ link?: string }> {
  const [mine, all] = await Promise.all([listTasks({ waiting_on: subject }, 1), listTasks({}, 1)]);
  const newest = all.tasks[0];
  if (!newest) return {};
  return {
    link:
      lastBoards.get(subject) ?? (mine.tasks.length > 0 ? links.board("", "mine") : links.board(newest.workflow_id)),
  };
}

/** Goes to the board last seen, else to what waits on the reader, else to the newest task's board, or shows how to begin. */
export function Home() {
  const { subject } = useMe();
  const live = useLive(() => findStart(subject));
  const link = live.data?.link;
  // On every render: a click on "Board" can undo the redirect before this page has gone.
  useLayoutEffect(() => {
    // The address changes before the page does, and a link just followed must not be undone.
    if (link && currentRoute().page === "") location.replace(link);
  });
  return (
    <div class="page narrow">
      <Loaded live={live}>{() => !link && <FirstRun />}</Loaded>
    </div>
  );
}
