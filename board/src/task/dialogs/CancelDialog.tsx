import { about, api, ok } from "../../api/client";
import type { Task } from "../../api/types";
import { FormDialog } from "../../ui/Dialog";
import { text } from "../../ui/Form";
import { ReasonField } from "./fields";

export function CancelDialog({ task }: { task: Task }) {
  const cancel = (form: FormData) =>
    ok(api.POST("/tasks/{id}/cancel", { params: about(task.id), body: { reason: text(form, "reason") } }));
  return (
    <FormDialog title="Cancel the task?" submit="Cancel the task" dismiss="Keep it open" danger action={cancel}>
      <p>It ends where it stands, with its runs and sessions, and nothing is released.</p>
      <ReasonField required />
    </FormDialog>
  );
}
