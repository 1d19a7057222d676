import { listTasks } from "../api/lists";
import type { Task } from "../api/types";
import { useLive } from "../lib/live";
import { useMe } from "../session/me";
import { Loaded } from "../ui/Notice";
import { FilterBar } from "./FilterBar";
import { listFlagged, type Filter } from "./filters";
import { useCardFocus } from "./focus";
import { useLimits } from "./limits";
import { placesOf, TaskList } from "./TaskList";

// The API lists the newest first, so the longest wait is known only once all have been read.
const minePagesAtOnce = 10;

const longestWaitFirst = (a: Task, b: Task) => Date.parse(a.round_started_at) - Date.parse(b.round_started_at);

/** The tasks of every workflow, and those with none, open ones first. */
export function AllTasks({ filter }: { filter?: Filter }) {
  const { subject } = useMe();
  const limits = useLimits("all tasks");
  useCardFocus();
  const list = filter?.id ?? "all";
  const live = useLive(async () => {
    const wanted = (name: string) => limits.of(name) * (name === "mine" && list === "mine" ? minePagesAtOnce : 1);
    const [flagged, all] = await Promise.all([
      listFlagged(undefined, subject, filter, wanted),
      listTasks({}, wanted("all")),
    ]);
    flagged.mine.tasks.sort(longestWaitFirst);
    const lists = { ...flagged, all };
    return { lists, places: await placesOf(Object.values(lists).flatMap(({ tasks }) => tasks)) };
  }, [limits.key, list, filter?.code].join());

  return (
    <Loaded live={live}>
      {({ lists, places }) => (
        <>
          <FilterBar workflowID="" active={filter} flagged={lists} />
          <TaskList
            batch={lists[list]}
            places={places}
            empty={filter?.empty ?? "There are no tasks."}
            onMore={() => limits.raise(list)}
          />
        </>
      )}
    </Loaded>
  );
}
