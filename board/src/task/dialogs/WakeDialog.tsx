import { about, api, ok } from "../../api/client";
import type { Party, Task } from "../../api/types";
import { nameOf } from "../../lib/words";
import { FormDialog } from "../../ui/Dialog";
import { text } from "../../ui/Form";
import { ReasonField } from "./fields";

export function WakeDialog({ task, party }: { task: Task; party: Party }) {
  const { agent_profile_id, user_id } = party;
  const name = nameOf(party);
  const wake = (form: FormData) => {
    const body = { agent_profile_id, user_id, reason: text(form, "reason") };
    return ok(api.POST("/tasks/{id}/runs", { params: about(task.id), body }));
  };
  return (
    <FormDialog title={`Wake ${name}`} submit="Wake" action={wake}>
      {task.quorum.requirements.some(({ approved_by }) => approved_by.includes(name)) && (
        <p>This sets aside the approval that {name} has given.</p>
      )}
      <ReasonField />
    </FormDialog>
  );
}
