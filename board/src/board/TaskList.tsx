import type { Batch } from "../api/lists";
import type { Task } from "../api/types";
import { getWorkflow, stepName } from "../api/workflows";
import { Card } from "./Card";

/** Says where each task stands, by its id, in the names of its own version of its workflow. */
export async function placesOf(tasks: Task[]): Promise<Map<string, string>> {
  const places = new Map<string, string>();
  // One at a time, so that each version is asked for once.
  for (const { id, workflow_id, workflow_version, step_id } of tasks) {
    const workflow = workflow_id ? await getWorkflow(workflow_id, workflow_version) : undefined;
    places.set(id, workflow ? `${workflow.name} · ${stepName(workflow, step_id)}` : "No workflow");
  }
  return places;
}

interface Props {
  batch: Batch;
  places: Map<string, string>;
  empty: string;
  onMore: () => void;
}

export function TaskList({ batch: { tasks, more }, places, empty, onMore }: Props) {
  return (
    <ul class="task-list">
      {tasks.map((task) => (
        <Card key={task.id} task={task} place={places.get(task.id)} />
      ))}
      {tasks.length === 0 && <li class="muted">{empty}</li>}
      {more && (
        <li>
          <button class="quiet" onClick={onMore}>
            Show more
          </button>
        </li>
      )}
    </ul>
  );
}
