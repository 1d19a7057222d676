import type { ComponentChildren } from "preact";
import type { AuditEntry, Workflow } from "../api/types";
import { stepName } from "../api/workflows";
import { links } from "../lib/route";
import { count, listed } from "../lib/words";

type Facts = AuditEntry["details"] & { actor: string; task: ComponentChildren; workflow?: Workflow };

/** An audit leaves nobody out. */
const all = (names: string[]) => listed(names, Infinity);

/** Joins the parts that are there. Users' text in one cannot turn the direction of another. */
const words = (...parts: ComponentChildren[]) =>
  parts.map(
    (part) =>
      part && (
        <>
          <bdi>{part}</bdi>{" "}
        </>
      ),
  );

const loginsOf = ({ logins = {} }: Facts) => Object.entries(logins).map(([name, login]) => `${login} at ${name}`);

const inBrackets = (...facts: (string | false | undefined)[]) =>
  facts.some(Boolean) && `(${facts.filter(Boolean).join(", ")})`;

const keyOf = ({ role, id, subject }: Facts) => [subject, inBrackets(role, id)];

/** The parts of each action's sentence. */
const sentences: Partial<Record<string, (facts: Facts) => ComponentChildren[]>> = {
  key_created: (f) => [f.actor, "created a key for", ...keyOf(f)],
  key_revoked: (f) => [f.actor, "revoked a key of", ...keyOf(f)],
  signed_in: (f) => [f.actor, "signed in as", f.role],
  agent_added: (f) => [f.actor, "added the agent", f.id, inBrackets(...(f.cast_as ?? []), ...loginsOf(f))],
  agent_deleted: (f) => [f.actor, "deleted the agent", f.id, f.removed && `and its ${count(f.removed.length, "key")}`],
  person_changed: (f) => [
    f.actor,
    "saved the person",
    f.id,
    inBrackets(f.disabled ? "disabled" : "enabled", f.name, f.email, ...loginsOf(f)),
  ],
  group_changed: ({ actor, id, added, removed }) => [
    actor,
    added && `added ${all(added)} to`,
    added && removed && "and",
    removed && `removed ${all(removed)} from`,
    !added && !removed && "saved",
    "the group",
    id,
  ],
  group_deleted: (f) => [f.actor, "deleted the group", f.id],
  workflow_pushed: (f) => [f.actor, "pushed version", f.workflow_version, "of", f.name ?? f.workflow_id],
  seat_removed: (f) => [f.actor, "removed the seat of", f.id, "from", f.task],
  task_migrated: (f) => [f.actor, "migrated", f.task, "to version", f.workflow_version, "of", f.workflow?.name],
  task_overridden: ({ actor, task, workflow, from, to = "" }) =>
    from
      ? [actor, "overrode a gate, and moved", task, "from", stepName(workflow, from), "to", stepName(workflow, to)]
      : [actor, "created", task, "at", stepName(workflow, to)],
  task_ended: (f) => [
    f.task,
    f.outcome === "overridden" ? "was released on an override" : `was ${f.outcome ?? "ended"}`,
    f.overridden_by ? `by ${f.overridden_by}` : f.outcome === "cancelled" && `by ${f.actor}`,
    f.revision && `at revision ${f.revision}`,
    f.approved_by && `with the approval of ${all(f.approved_by)}`,
  ],
  task_deleted: (f) => [f.actor, "deleted the task", f.title && `“${f.title}”`],
};

export const actions = Object.keys(sentences);

/** `workflow` is the version that the entry names. */
export function Sentence({ entry, workflow }: { entry: AuditEntry; workflow?: Workflow }) {
  const { action, actor_id, task_id, details } = entry;
  const actor = actor_id || "Quorate";
  const task = task_id && <a href={links.task(task_id)}>{details.title ?? `task ${task_id}`}</a>;
  return <p>{words(...(sentences[action]?.({ ...details, actor, task, workflow }) ?? [actor, action, task]))}</p>;
}
