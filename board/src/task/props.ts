import type { Task, Workflow } from "../api/types";

/** A task, with the version of its workflow that it follows, if it has one. */
export interface TaskProps {
  task: Task;
  workflow?: Workflow;
}
