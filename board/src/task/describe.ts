import type { Activity, Details, Handoff, Workflow } from "../api/types";
import { stepName } from "../api/workflows";
import { listed, nameOf, namesOf, plain, shortCommit, submissionName } from "../lib/words";
import type { IconName } from "../ui/Icon";
import type { Mark } from "./marks";
import { isDecision } from "./stages";
import { stanceOf } from "./Stance";

/** A line of the audit trail in words. The lesser lines have a dot for an icon. */
export interface Described {
  icon: IconName;
  words: string;
  /** Why the actor did it, in their own words. */
  reason?: string;
  /** A verdict's comment, and why it does not count. */
  comment?: string;
  mark?: string;
  handoff?: Handoff;
  edit?: { from: string; to: string };
}

export function describe(line: Activity, markOf: Mark, workflow?: Workflow): Described {
  const actor = line.actor_type === "system" ? "Quorate" : line.actor_id;
  const { action, details } = line;
  if (isDecision(details)) {
    const { icon, verb } = stanceOf(details);
    const mark = markOf(details);
    return { icon: mark ? "skipped" : icon, words: `${actor} ${verb}`, comment: details.comment, mark };
  }
  return (
    ofTask(action, actor, details, workflow) ??
    ofSeat(action, actor, details) ??
    ofRun(action, actor, details) ?? { icon: "dot", words: `${actor}: ${plain(action)}` }
  );
}

/** For a reason that is a code. */
const because = ({ reason }: Details) => (reason ? ` (${plain(reason)})` : "");

function ofTask(action: string, actor: string, details: Details, workflow?: Workflow): Described | undefined {
  const { from = "", to = "", reason, cause = "manual", handoff, requirement = "" } = details;
  const target = stepName(workflow, to);
  const moves: Record<typeof cause, string> = {
    quorum: `The verdicts moved the task to ${target}`,
    turn: `The runner's turn ended, and the task moved to ${target}`,
    manual: `${actor} moved the task to ${target}`,
    override: `${actor} overrode the gate, and moved the task to ${target}`,
    submission: `New work took the task to ${target}`,
  };
  const asked = listed(namesOf({ people: details.asked?.map(nameOf), groups: details.groups }));
  const lines: Partial<Record<string, Described>> = {
    task_created: { icon: "clear", words: `${actor} created the task` },
    task_edited: {
      icon: "dot",
      words: `${actor} edited the ${reason ?? "task"}`,
      edit: from || to ? { from, to } : undefined,
    },
    task_handoff_recorded: { icon: "note", words: `${actor} handed off the work`, handoff },
    task_submitted: { icon: "note", words: `${actor} brought ${workOf(details)} for review` },
    task_moved: { icon: cause === "override" ? "overridden" : "arrow", words: moves[cause], reason },
    task_ended: ending(actor, details),
    task_queued: { icon: "dot", words: `Queued for room at ${target}` },
    task_admitted: { icon: "dot", words: `Admitted to ${target}` },
    task_migrated: { icon: "dot", words: `${actor} migrated the task from version ${from} to ${to}` },
    task_reassigned: {
      icon: "agent",
      words: to ? `${actor} assigned the task to ${to}` : `${actor} unassigned ${from}`,
      reason,
    },
    task_stuck: { icon: "stuck", words: `Became stuck${because(details)}` },
    task_needs_attention: { icon: "attention", words: `Needed attention${because(details)}` },
    task_reminded: { icon: "awaiting", words: asked ? `A reminder came due for ${asked}` : "A reminder came due" },
    task_escalated: { icon: "attention", words: `${requirement} was escalated: ${asked} may approve too` },
  };
  return lines[action];
}

const workOf = ({ submission, revision }: Details) =>
  (submission ? `the ${submissionName(submission)}` : "the work") + (revision ? ` (${shortCommit(revision)})` : "");

function ending(actor: string, details: Details): Described {
  const { outcome, reason, approved_by = [] } = details;
  switch (outcome) {
    case "released":
      return {
        icon: "approved",
        words: `Released ${workOf(details)}${approved_by.length > 0 ? `, approved by ${listed(approved_by)}` : ""}`,
      };
    case "overridden":
      return { icon: "overridden", words: `Ended by an override, which let ${workOf(details)} go out` };
    case "rejected":
      return { icon: "rejected", words: `Ended with ${workOf(details)} rejected` };
    default:
      return { icon: "close", words: reason ? `${actor} cancelled the task` : "Ended with nothing released", reason };
  }
}

function ofSeat(action: string, actor: string, details: Details): Described | undefined {
  const { from = "", role = "", reason } = details;
  const who = nameOf(details);
  // Where nobody gave a reason, the trail has a code in its place.
  switch (action) {
    case "task_participant_added":
      if (reason === "auto") return { icon: "user", words: `${who} was cast as ${role}` };
      return {
        icon: "user",
        words: `${actor} seated ${who} as ${role}`,
        reason: reason === "manual" ? undefined : reason,
      };
    case "task_participant_removed":
      if (reason === "self_review") return { icon: "user", words: `${who}, an author, gave up the ${role} seat` };
      return { icon: "user", words: `${actor} removed ${who} as ${role}`, reason };
    case "task_participant_claimed":
      return { icon: "user", words: `${actor} replaced ${from} with ${who} as ${role}`, reason };
    case "task_decision_set_aside": {
      const why = reason === "requested" ? `, as ${actor} asked again` : because(details);
      return { icon: "skipped", words: `The verdict of ${who} was set aside${why}` };
    }
    default:
      return undefined;
  }
}

function ofRun(action: string, actor: string, details: Details): Described | undefined {
  const who = nameOf(details);
  const number = details.failure?.exit_code ?? details.failure?.signal;
  const why = because({ reason: number ? `${details.reason ?? ""} ${number}` : details.reason });
  const lines: Partial<Record<string, Described>> = {
    run_queued:
      details.reason === "requested"
        ? { icon: "agent", words: `${actor} woke ${who}`, reason: details.comment }
        : { icon: "dot", words: `${who} was woken${why}` },
    run_claimed: { icon: "dot", words: `${who} started its run` },
    run_finished: { icon: "dot", words: `The run of ${who} finished` },
    run_paused: { icon: "attention", words: `A try of ${who} failed${why}, and another will follow` },
    run_failed: { icon: "attention", words: `The run of ${who} failed${why}` },
    run_cancelled: { icon: "dot", words: `The run of ${who} was cancelled${why}` },
    session_ended: { icon: "dot", words: `The session of ${who} ended${why}` },
  };
  return lines[action];
}
