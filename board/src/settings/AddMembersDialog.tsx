import { ApiError } from "../api/client";
import { listPeople } from "../api/lists";
import { useLive } from "../lib/live";
import { FormDialog } from "../ui/Dialog";
import { Check, texts } from "../ui/Form";
import { Loaded } from "../ui/Notice";
import { changeMembers, membersOf } from "./members";
import { votesSomewhere, votingNote } from "./voting";

export function AddMembersDialog({ id }: { id: string }) {
  const outsiders = useLive(async () => {
    const [people, members = []] = await Promise.all([listPeople(), membersOf(id)]);
    return people.filter((person) => votesSomewhere(person) && !members.includes(person.id));
  });
  const add = async (form: FormData) => {
    const chosen = texts(form, "member");
    if (chosen.length === 0) throw new ApiError("Choose at least one person.");
    await changeMembers(id, chosen);
  };
  return (
    <FormDialog title={`Add members to ${id}`} submit="Add" action={add}>
      <p class="muted">They may then approve on every task that asks for this group.</p>
      <Loaded live={outsiders}>
        {(people) => (
          <fieldset class="members">
            <legend>People</legend>
            {people.length === 0 && <p>Everyone who can vote is a member. Create a key for someone new.</p>}
            {people.map((person) => (
              <Check key={person.id} name="member" value={person.id} label={person.id} hint={votingNote(person)} />
            ))}
          </fieldset>
        )}
      </Loaded>
    </FormDialog>
  );
}
