import type { Activity, Decision } from "../api/types";
import { isDecision } from "./stages";

/** Says why a verdict does not count, or nothing if it does. */
export type Mark = (decision: Decision) => string | undefined;

/** `lines` run back from the newest, so they hold whatever has become of any verdict among them. */
export function marksOf(standing: Decision[], lines: Activity[]): Mark {
  const counted = new Map(standing.map((decision) => [decision.id, decision.counted]));
  const fates = new Map<string, string>();
  const decidedSince = new Set<string>();
  for (const { action, details } of lines) {
    if (isDecision(details)) {
      const decider = `${details.round} ${details.decider_type} ${details.decider_id}`;
      if (decidedSince.has(decider) && !fates.has(details.id)) fates.set(details.id, "Superseded");
      // A late verdict never displaces one that came in time.
      if (!details.late) decidedSince.add(decider);
    } else if (action === "task_decision_set_aside") {
      for (const id of details.decision_ids ?? []) fates.set(id, "Set aside");
    }
  }
  return (decision) => {
    if (decision.late) return "Late, not counted";
    return fates.get(decision.id) ?? ((counted.get(decision.id) ?? decision.counted) ? undefined : "Not counted");
  };
}
