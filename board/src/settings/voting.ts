import type { Person } from "../api/types";

const byLogin = { on_forge: "votes on a forge", after_sign_in: "yet to sign in" };

export const votesSomewhere = (person: Person) => person.can_vote || person.votes_only !== undefined;

/** Says nothing of someone who can vote on any task. A group may name someone who is not registered. */
export function votingNote(person?: Person): string | undefined {
  if (!person) return "not registered";
  if (person.disabled) return "disabled";
  if (person.votes_only) return byLogin[person.votes_only];
  return person.can_vote ? undefined : "no key to vote with";
}
