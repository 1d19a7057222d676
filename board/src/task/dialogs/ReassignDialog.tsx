import { useState } from "preact/hooks";
import { about, api, ok } from "../../api/client";
import { listAgents } from "../../api/lists";
import type { Task } from "../../api/types";
import { useLive } from "../../lib/live";
import { AgentOptions } from "../../ui/AgentOptions";
import { FormDialog } from "../../ui/Dialog";
import { Field, text } from "../../ui/Form";
import { Failure } from "../../ui/Notice";
import { ReasonField } from "./fields";

export function ReassignDialog({ task }: { task: Task }) {
  const agents = useLive(listAgents);
  const [chosen, choose] = useState(task.assignee_agent_profile_id);
  const reassign = (form: FormData) => {
    const body = { agent_profile_id: chosen, reason: text(form, "reason") };
    return ok(api.POST("/tasks/{id}/reassign", { params: about(task.id), body }));
  };
  return (
    <FormDialog title="Reassign the task" submit="Reassign" action={reassign}>
      <Field label="Assignee">
        <select value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">Nobody</option>
          <AgentOptions agents={agents.data} />
        </select>
      </Field>
      {task.runner_agent_profile_id && (
        <p class="muted">The present runner's turn is cancelled. Seats and verdicts stay.</p>
      )}
      {agents.data?.length === 0 && <p class="muted">No agent is registered. An admin adds them in Settings.</p>}
      <ReasonField />
      <Failure error={agents.error} />
    </FormDialog>
  );
}
