import type { Panel, Party } from "../api/types";

export const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Turns a code such as WAITING_FOR_INPUT into words. */
export const plain = (code: string) => code.toLowerCase().replaceAll("_", " ");

export const nameOf = (party: Party) => party.agent_profile_id ?? party.user_id ?? "";

export const namesOf = ({ agents = [], people = [], groups = [] }: Panel) => [
  ...agents,
  ...people,
  ...groups.map((group) => `group ${group}`),
];

/** Joins names with "and", and gives no more than `most` of them. */
export function listed(names: string[], most = 8): string {
  const shown = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} others`] : names;
  return [shown.slice(0, -1).join(", "), ...shown.slice(-1)].filter(Boolean).join(" and ");
}

const ordinals = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

export function submissionName(number: number): string {
  const ordinal = ordinals[number - 1];
  return ordinal ? `${ordinal} submission` : `submission no. ${number}`;
}

/** Shortens a commit's hash, and leaves any other revision whole. */
export const shortCommit = (revision: string) =>
  /^[0-9a-f]{40,64}$/.test(revision) ? revision.slice(0, 12) : revision;
