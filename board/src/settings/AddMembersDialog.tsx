import { about, api, ApiError, ok } from "../api/client";
import { listPeople } from "../api/lists";
import { useLive } from "../lib/live";
import { FormDialog } from "../ui/Dialog";
import { Check, texts } from "../ui/Form";
import { Loaded } from "../ui/Notice";

/** A workflow may name a group before it exists. */
async function membersOf(id: string): Promise<string[]> {
  try {
    return (await ok(api.GET("/groups/{id}", { params: about(id) }))).group.members;
  } catch (error) {
    if (error instanceof ApiError && error.code === "not_found") return [];
    throw error;
  }
}

export function AddMembersDialog({ id }: { id: string }) {
  const outsiders = useLive(async () => {
    const [people, members] = await Promise.all([listPeople(), membersOf(id)]);
    return people.filter((person) => person.can_vote && !members.includes(person.id));
  });
  const add = async (form: FormData) => {
    const chosen = texts(form, "member");
    if (chosen.length === 0) throw new ApiError("Choose at least one person.");
    const members = [...new Set([...(await membersOf(id)), ...chosen])];
    await ok(api.PUT("/groups/{id}", { params: about(id), body: { members } }));
  };
  return (
    <FormDialog title={`Add members to ${id}`} submit="Add" action={add}>
      <p class="muted">They may then approve on every task that asks for this group.</p>
      <Loaded live={outsiders}>
        {(people) => (
          <fieldset>
            <legend>People</legend>
            {people.length === 0 && <p>Everyone who can vote is a member. Create a key for someone new.</p>}
            {people.map((person) => (
              <Check key={person.id} name="member" value={person.id} label={person.id} />
            ))}
          </fieldset>
        )}
      </Loaded>
    </FormDialog>
  );
}
