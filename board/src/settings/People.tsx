import { about, api, ApiError, ok } from "../api/client";
import { listPeople } from "../api/lists";
import type { Person } from "../api/types";
import { useLive } from "../lib/live";
import { useMe } from "../session/me";
import { changed } from "../task/dialogs/fields";
import { ActionButton } from "../ui/ActionButton";
import { FormDialog, Opens } from "../ui/Dialog";
import { Field, linesOf, text } from "../ui/Form";
import { Loaded } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { Who } from "../ui/Who";
import { votingNote } from "./voting";

const setDisabled = (id: string, disabled: boolean) =>
  ok(api.PUT("/people/{id}", { params: about(id), body: { disabled } }));

export function People() {
  const me = useMe();
  const live = useLive(listPeople);
  return (
    <Panel title="People" bare aside={me.isAdmin && <Opens dialog={<PersonDialog />}>Add a person</Opens>}>
      <p class="muted">
        A person votes with a key or a sign-in, or by their login on a forge. Mail goes to their address.
      </p>
      <Loaded live={live}>
        {(people) => (
          <ul class="panel records">
            {people.map((person) => (
              <PersonRow key={person.id} person={person} />
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

function PersonRow({ person }: { person: Person }) {
  const me = useMe();
  const { id, name, email, logins, disabled } = person;
  const note = votingNote(person);
  return (
    <li>
      <Who party={{ user_id: id }} />
      <span class="grow">{note && <span class="tag">{note}</span>}</span>
      {me.isAdmin &&
        id !== me.subject &&
        (disabled ? (
          <ActionButton class="link" label={`Enable ${id}`} action={() => setDisabled(id, false)}>
            Enable
          </ActionButton>
        ) : (
          <Opens class="link" label={`Disable ${id}`} dialog={<DisableDialog id={id} />}>
            Disable
          </Opens>
        ))}
      {me.isAdmin && (
        <Opens class="link" label={`Edit ${id}`} dialog={<PersonDialog person={person} />}>
          Edit
        </Opens>
      )}
      <span class="facts below">{[name, email, ...loginLines(logins)].map((fact) => fact && <bdi>{fact}</bdi>)}</span>
    </li>
  );
}

const loginLines = (logins: Person["logins"] = {}) =>
  Object.entries(logins)
    .map((pair) => pair.join("="))
    .sort();

function parseLogins(typed: string): Person["logins"] {
  const logins = new Map<string, string>();
  for (const line of linesOf(typed)) {
    const [, name, login] = /^([^=]+?)\s*=\s*(.+)$/.exec(line) ?? [];
    if (!name || !login) throw new ApiError(`Write “${line}” as NAME=LOGIN, such as github=mokafor.`);
    if (logins.has(name)) throw new ApiError(`There are two logins for ${name}. Keep one.`);
    logins.set(name, login);
  }
  return Object.fromEntries(logins);
}

/** With no person, it adds one. */
function PersonDialog({ person }: { person?: Person }) {
  const logins = loginLines(person?.logins).join("\n");
  const save = async (form: FormData) => {
    const id = person?.id ?? text(form, "id").trim();
    // The route that adds a person also overwrites one.
    if (!person && (await listPeople()).some((other) => other.id === id))
      throw new ApiError(`There is a person “${id}” already. Edit them, or choose another id.`);
    const newLogins = changed(form, "logins", logins);
    const body = {
      name: changed(form, "name", person?.name)?.trim(),
      email: changed(form, "email", person?.email)?.trim(),
      logins: newLogins === undefined ? undefined : parseLogins(newLogins),
    };
    await ok(api.PUT("/people/{id}", { params: about(id), body }));
  };
  return (
    <FormDialog
      title={person ? `Edit ${person.id}` : "Add a person"}
      submit={person ? "Save" : "Add person"}
      draft={`person ${person?.id ?? ""}`}
      action={save}
    >
      {!person && (
        <Field label="Id" hint="As workflows and keys name them">
          <input name="id" required autocomplete="off" />
        </Field>
      )}
      <div class="pair">
        <Field label="Name" hint="Optional">
          <input name="name" autocomplete="off" defaultValue={person?.name} />
        </Field>
        <Field label="Email" hint="Optional">
          <input name="email" inputMode="email" autocomplete="off" defaultValue={person?.email} />
        </Field>
      </div>
      <Field label="Logins" hint="Optional, one to a line">
        <textarea name="logins" class="source" rows={3} placeholder="github=mokafor" defaultValue={logins} />
      </Field>
      <p class="muted">
        Before the = goes a forge's name, or <code>sign_in</code>. Whoever has that login acts as this person.
      </p>
    </FormDialog>
  );
}

function DisableDialog({ id }: { id: string }) {
  return (
    <FormDialog title={`Disable ${id}?`} submit="Disable" danger action={() => setDisabled(id, true)}>
      <p>
        Their keys and sign-ins stop working at once. Their approvals at gates that have yet to pass stop counting, even
        if you enable them again.
      </p>
    </FormDialog>
  );
}
