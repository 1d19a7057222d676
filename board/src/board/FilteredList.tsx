import { listTasks } from "../api/lists";
import { useLive } from "../lib/live";
import { useMe } from "../session/me";
import { Loaded } from "../ui/Notice";
import { FilterBar } from "./FilterBar";
import { listFlagged, type Filter } from "./filters";
import { useCardFocus } from "./focus";
import { useLimits } from "./limits";
import { placesOf, TaskList } from "./TaskList";

/** The tasks that match a filter, or else the open ones, as rows. With no workflow, they are every workflow's. */
export function FilteredList({ workflowID, filter }: { workflowID: string; filter?: Filter }) {
  const { subject } = useMe();
  const limits = useLimits(`list ${workflowID}`);
  useCardFocus();
  const list = filter?.id ?? "open";
  const live = useLive(async () => {
    const workflow_id = workflowID || undefined;
    const reading = listFlagged(workflow_id, subject, filter, limits.of);
    const [flagged, batch] = await Promise.all([
      reading,
      list === "open" || list === "ended"
        ? listTasks({ workflow_id, outcome: filter?.code ?? list }, limits.of(list))
        : reading.then((lists) => lists[list]),
    ]);
    // The filter is kept with its tasks, since they stay on screen while another's are read.
    return { filter, flagged, batch, places: await placesOf(batch.tasks) };
  }, [limits.key, list, filter?.code].join());

  return (
    <Loaded live={live}>
      {({ filter, flagged, batch, places }) => (
        <>
          <FilterBar workflowID={workflowID} active={filter} flagged={flagged} />
          <TaskList
            batch={batch}
            places={places}
            empty={filter?.empty ?? "No task is open."}
            onMore={() => limits.raise(list)}
          />
        </>
      )}
    </Loaded>
  );
}
