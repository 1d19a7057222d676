import type { Batch } from "../api/lists";
import type { Step, Task } from "../api/types";
import type { Flag, Flagged } from "./filters";

export interface Column extends Batch {
  step: Step;
  /** Only an earlier version of the workflow has the step. */
  retired: boolean;
}

export interface Arranged extends Column {
  /** How many of its tasks the column's own list gave. Others came from the lists of those in trouble. */
  read: number;
}

const urgency = ({ quorum }: Task) => (quorum.state === "stuck" ? 2 : Math.min(quorum.attention.length, 1));

/**
 * Decides which cards each column shows. Those in trouble come first, however old they are.
 * The lists were read at slightly different times, so a task goes where its newest copy says.
 */
export function arrange(columns: Column[], flagged: Flagged, filter?: Flag): Arranged[] {
  const batches = filter ? [flagged[filter.id]] : [...columns, flagged.stuck, flagged.attention];
  const newest = new Map<string, Task>();
  for (const task of batches.flatMap(({ tasks }) => tasks)) {
    if (task.round >= (newest.get(task.id)?.round ?? 0)) newest.set(task.id, task);
  }
  const tasks = [...newest.values()].sort((a, b) => urgency(b) - urgency(a));
  return columns
    .map((column) => ({
      ...column,
      read: column.tasks.length,
      more: column.more && !filter,
      tasks: tasks.filter((task) => task.step_id === column.step.id),
    }))
    .filter((column) => !column.retired || column.tasks.length > 0);
}
