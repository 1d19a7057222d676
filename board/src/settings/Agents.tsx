import { useRef } from "preact/hooks";
import { about, api, ok } from "../api/client";
import { listAgents } from "../api/lists";
import { useLive } from "../lib/live";
import { useMe } from "../session/me";
import { FormDialog, Opens, useShowDialog } from "../ui/Dialog";
import { Check, Field, text, texts } from "../ui/Form";
import { Loaded } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { Who } from "../ui/Who";
import { IssuedDialog } from "./KeyDialogs";

export function Agents() {
  const me = useMe();
  const live = useLive(listAgents);
  return (
    <Panel title="Agents" bare aside={me.isAdmin && <Opens dialog={<AddAgentDialog />}>Add an agent</Opens>}>
      <p class="muted">
        A gate with nobody seated casts the oldest agent that may take the role, and prefers one that did not do the
        work.
      </p>
      <Loaded live={live}>
        {(agents) => (
          <ul class="panel records">
            {agents.length === 0 && <li class="muted">No agent is registered.</li>}
            {agents.map(({ id, name, cast_as }) => (
              <li key={id}>
                <Who party={{ agent_profile_id: id }} />
                <span class="muted grow">{name !== id && name}</span>
                {cast_as.map((role) => (
                  <span key={role} class="tag">
                    {role}
                  </span>
                ))}
                {me.isAdmin && (
                  <Opens class="link" label={`Delete ${id}`} dialog={<DeleteAgentDialog id={id} />}>
                    Delete
                  </Opens>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

export function AddAgentDialog({ id }: { id?: string }) {
  const show = useShowDialog();
  // If only the key fails, another try must not be refused for the agent that is there by then.
  const added = useRef<string>(undefined);
  const add = async (form: FormData) => {
    const body = { id: text(form, "id").trim(), name: text(form, "name"), cast_as: texts(form, "cast") };
    if (added.current !== body.id) await ok(api.POST("/agents", { body }));
    added.current = body.id;
    return ok(api.POST("/keys", { body: { role: "agent", subject: body.id } }));
  };
  return (
    <FormDialog
      title="Add an agent"
      submit="Add agent"
      action={add}
      onDone={(issued) => show(<IssuedDialog issued={issued} />)}
    >
      <div class="pair">
        <Field label="Id">
          <input name="id" defaultValue={id} required autocomplete="off" />
        </Field>
        <Field label="Name" hint="Optional">
          <input name="name" autocomplete="off" />
        </Field>
      </div>
      <fieldset>
        <legend>May be cast as</legend>
        <Check name="cast" value="reviewer" label="Reviewer" />
        <Check name="cast" value="approver" label="Approver" />
      </fieldset>
    </FormDialog>
  );
}

function DeleteAgentDialog({ id }: { id: string }) {
  return (
    <FormDialog
      title={`Delete ${id}?`}
      submit="Delete"
      danger
      action={() => ok(api.DELETE("/agents/{id}", { params: about(id) }))}
    >
      <p>
        Its keys stop working and its sessions end. Its seats stay, and those tasks ask for attention until someone
        takes them.
      </p>
    </FormDialog>
  );
}
