import { isGate } from "../api/workflows";
import { links } from "../lib/route";
import { capital, submissionName } from "../lib/words";
import { useMe } from "../session/me";
import { Opens } from "../ui/Dialog";
import { Labels } from "../ui/Labels";
import { Time } from "../ui/Time";
import { CancelDialog } from "./dialogs/CancelDialog";
import { EditDialog } from "./dialogs/EditDialog";
import { MoveDialog } from "./dialogs/MoveDialog";
import { SubmitDialog } from "./dialogs/SubmitDialog";
import type { TaskProps } from "./props";

export function TaskHead({ task, workflow }: TaskProps) {
  const { mayAct } = useMe();
  const { number, rejected, reworked } = task.submission;
  return (
    <header class="task-head">
      <div class="stack tight">
        <h1 dir="auto">{task.title}</h1>
        <p class="facts">
          <a href={links.board(task.workflow_id)}>{workflow?.name ?? "No workflow"}</a>
          {workflow && <span>Version {workflow.version}</span>}
          {number > 0 && (
            <span>
              {capital(submissionName(number))}
              {rejected && ", rejected"}
              {reworked && ", changed since"}
            </span>
          )}
          <span>
            Created <Time at={task.created_at} />
          </span>
          <code>{task.id}</code>
        </p>
        <Labels labels={task.labels} />
      </div>
      {mayAct && (
        <div class="row">
          {!task.outcome && <Opens dialog={<EditDialog task={task} workflow={workflow} />}>Edit</Opens>}
          {workflow?.steps.some(isGate) && <Opens dialog={<SubmitDialog task={task} />}>Submit</Opens>}
          {workflow && <Opens dialog={<MoveDialog task={task} workflow={workflow} />}>Move</Opens>}
          {!task.outcome && <Opens dialog={<CancelDialog task={task} />}>Cancel task</Opens>}
        </div>
      )}
    </header>
  );
}
