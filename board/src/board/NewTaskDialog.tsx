import { useState } from "preact/hooks";
import { listAgents, listPeople, listWorkflows } from "../api/lists";
import type { Agent, Person } from "../api/types";
import { useLive } from "../lib/live";
import { links } from "../lib/route";
import { capital } from "../lib/words";
import { useMe } from "../session/me";
import { agentLabel, AgentOptions } from "../ui/AgentOptions";
import { FormDialog } from "../ui/Dialog";
import { Check, Field, linesOf, text, texts } from "../ui/Form";
import { Failure } from "../ui/Notice";
import { useCreation } from "./creation";

const nominees = (form: FormData, role: string) => [
  ...texts(form, role),
  ...texts(form, `${role}-person`).map((user_id) => ({ user_id })),
];

export function NewTaskDialog({ workflowID = "office-default" }: { workflowID?: string }) {
  const [chosen, choose] = useState(workflowID);
  const { data: [workflows, agents, people] = [[], [], []], error } = useLive(() =>
    Promise.all([listWorkflows(), listAgents(), listPeople()]),
  );

  const creation = useCreation();
  const create = (form: FormData) =>
    creation.create({
      title: text(form, "title"),
      description: text(form, "description"),
      workflow_id: chosen,
      assignee_agent_profile_id: text(form, "assignee"),
      labels: linesOf(text(form, "labels")),
      reviewers: nominees(form, "reviewer"),
      approvers: nominees(form, "approver"),
    });
  const open = (id: string) => {
    creation.seen();
    location.assign(links.task(id));
  };

  return (
    <FormDialog title="New task" submit="Create task" draft="new task" action={create} onDone={open}>
      <Field label="Title">
        <input name="title" required autocomplete="off" />
      </Field>
      <Field label="Description" hint="Markdown">
        <textarea name="description" rows={4} />
      </Field>
      <div class="pair">
        <Field label="Workflow">
          <select value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
            {workflows.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Assignee">
          <select name="assignee">
            <option value="">Nobody yet</option>
            <AgentOptions agents={agents} />
          </select>
        </Field>
      </div>
      <Nominees role="reviewer" agents={agents} people={people} />
      <Nominees role="approver" agents={agents} people={people} />
      <Field label="Labels" hint="Optional, one to a line">
        <textarea name="labels" rows={1} />
      </Field>
      <Failure error={error} />
    </FormDialog>
  );
}

function Nominees({ role, agents, people }: { role: Agent["cast_as"][number]; agents: Agent[]; people: Person[] }) {
  const me = useMe();
  const eligible = agents.filter((agent) => me.isAdmin || agent.cast_as.includes(role));
  const teammates = people.filter(({ id, can_vote }) => can_vote && id !== me.subject);
  if (!me.isAdmin && eligible.length + teammates.length === 0) return null;
  return (
    <fieldset>
      <legend>
        {capital(role)}s <small>Optional</small>
      </legend>
      {me.isAdmin && <Check name={`${role}-person`} value={me.subject} label={`Me (${me.subject})`} />}
      {teammates.map(({ id }) => (
        <Check key={`person ${id}`} name={`${role}-person`} value={id} label={`${id} (person)`} />
      ))}
      {eligible.map((agent) => (
        <Check key={agent.id} name={role} value={agent.id} label={agentLabel(agent)} />
      ))}
    </fieldset>
  );
}
