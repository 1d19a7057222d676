import { about, api, ApiError, ok } from "../api/client";
import { listGroups, listPeople } from "../api/lists";
import type { Group, Person } from "../api/types";
import { useLive } from "../lib/live";
import { count } from "../lib/words";
import { useMe } from "../session/me";
import { FormDialog, Opens } from "../ui/Dialog";
import { Folded } from "../ui/Folded";
import { Check, Field, text, texts } from "../ui/Form";
import { Loaded } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { changeMembers, membersOf } from "./members";
import { votingNote } from "./voting";

type PeopleByID = Map<string, Person>;

export function Groups() {
  const me = useMe();
  const live = useLive(async () => {
    const [groups, people] = await Promise.all([listGroups(), listPeople()]);
    return { groups, people: new Map(people.map((person) => [person.id, person])) };
  });
  const create = me.isAdmin && live.data && (
    <Opens dialog={<GroupDialog people={live.data.people} />}>Create a group</Opens>
  );
  return (
    <Panel title="Groups" bare aside={create}>
      <p class="muted">A gate can ask for a group. A change of members applies at once to the tasks that wait there.</p>
      <Loaded live={live}>
        {({ groups, people }) => (
          <ul class="panel records">
            {groups.length === 0 && <li class="muted">There is no group.</li>}
            {groups.map((group) => (
              <GroupRow key={group.id} group={group} people={people} />
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

function noteOn(member: string, people: PeopleByID, group?: Group): string {
  const notes = [group?.from_sign_in?.includes(member) && "from sign-in", votingNote(people.get(member))];
  return notes.filter(Boolean).join(", ");
}

function GroupRow({ group, people }: { group: Group; people: PeopleByID }) {
  const me = useMe();
  const { id, members } = group;
  return (
    <li>
      <b dir="auto">{id}</b>
      <small class="grow">{count(members.length, "member")}</small>
      {me.isAdmin && (
        <>
          <Opens class="link" label={`Edit ${id}`} dialog={<GroupDialog group={group} people={people} />}>
            Edit
          </Opens>
          <Opens class="link" label={`Delete ${id}`} dialog={<DeleteGroupDialog id={id} />}>
            Delete
          </Opens>
        </>
      )}
      <div class="below">
        <Folded items={members} name="members" urgent={() => false} class="labels">
          {(member) => (
            <li key={member} class="tag member">
              <bdi>{member}</bdi> <small>{noteOn(member, people, group)}</small>
            </li>
          )}
        </Folded>
      </div>
    </li>
  );
}

const without = (these: Set<string>, those: Set<string>) => [...these].filter((id) => !those.has(id));

/** With no group, it creates one. */
function GroupDialog({ group, people }: { group?: Group; people: PeopleByID }) {
  const before = new Set(group?.members);
  const enabled = [...people.values()].filter(({ disabled }) => !disabled).map(({ id }) => id);
  const save = async (form: FormData) => {
    const id = group?.id ?? text(form, "id").trim();
    if (!group && (await membersOf(id)))
      throw new ApiError(`There is a group “${id}” already. Edit it, or choose another id.`);
    const after = new Set(texts(form, "member"));
    await changeMembers(id, without(after, before), without(before, after));
  };
  return (
    <FormDialog
      title={group ? `Edit ${group.id}` : "Create a group"}
      submit={group ? "Save" : "Create group"}
      action={save}
    >
      {!group && (
        <Field label="Id" hint="As workflows name it">
          <input name="id" required autocomplete="off" />
        </Field>
      )}
      <fieldset class="members">
        <legend>Members</legend>
        {[...new Set([...before, ...enabled])].map((id) => (
          <Check
            key={id}
            name="member"
            value={id}
            label={id}
            hint={noteOn(id, people, group)}
            ticked={before.has(id)}
          />
        ))}
      </fieldset>
      {group?.from_sign_in && (
        <p class="muted">A member from sign-in comes back at their next one, unless they leave the provider's group.</p>
      )}
    </FormDialog>
  );
}

function DeleteGroupDialog({ id }: { id: string }) {
  return (
    <FormDialog
      title={`Delete ${id}?`}
      submit="Delete"
      danger
      action={() => ok(api.DELETE("/groups/{id}", { params: about(id) }))}
    >
      <p>Its members stay registered. Tasks that need its approval are stuck until it has members again.</p>
    </FormDialog>
  );
}
