import { guardReasonValues } from "./schema";
import type { Finding, Remedy, Task } from "./types";

/** Whether the server says that this request of the reader's would work. */
export const offers = (task: Task, action: Remedy["action"]) =>
  task.quorum.findings.some(({ remedies }) => remedies.some((remedy) => remedy.action === action));

const stuckCodes: string[] = [
  ...guardReasonValues.filter((reason) => reason !== "threshold_not_met"),
  "session_unresolvable",
];

/** What a finding is about, if that is more than the task's ordinary course. */
export function kindOf({ outcome, quorum }: Task, { code }: Finding): "note" | "stuck" | "attention" | undefined {
  if (code === outcome || code === "retrying" || code === "awaiting_author") return "note";
  if (stuckCodes.includes(code)) return "stuck";
  return quorum.attention.some((attention) => attention.code === code) ? "attention" : undefined;
}
