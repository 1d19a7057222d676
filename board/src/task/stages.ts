import type { Activity, Decision, Task, Workflow } from "../api/types";
import { findStep, isGate, stepName } from "../api/workflows";
import { submissionName } from "../lib/words";

/** One round, as people know it: by its step and, at a gate, the submission that was judged. */
export interface Stage {
  round: number;
  stepID?: string;
  submission?: number;
}

export interface StageInTrail extends Stage {
  lines: Activity[];
  /** The trail has been read back to where the stage began. */
  whole?: boolean;
}

export const isDecision = (details: Activity["details"]): details is Decision => "decision" in details;

export function stageName(workflow: Workflow | undefined, { stepID, submission }: Stage): string {
  if (!stepID) return "History";
  return stepName(workflow, stepID) + (submission ? `, ${submissionName(submission)}` : "");
}

export const presentStage = (task: Task, workflow?: Workflow): Stage => ({
  round: task.round,
  stepID: task.step_id,
  submission: isGate(findStep(workflow, task.step_id)) ? task.submission.number : undefined,
});

/** Groups the trail by stage, newest first. */
export function stagesOf(task: Task, workflow: Workflow | undefined, lines: Activity[]): StageInTrail[] {
  const stages = new Map<number, StageInTrail>([[task.round, { ...presentStage(task, workflow), lines: [] }]]);
  const stage = (round: number) => {
    const found = stages.get(round) ?? { round, lines: [] };
    stages.set(round, found);
    return found;
  };
  for (const line of lines) {
    const { action, details } = line;
    const its = stage(line.round);
    its.lines.push(line);
    if (isDecision(details)) {
      its.stepID = details.step_id;
    } else if (action === "task_created") {
      const submission = isGate(findStep(workflow, details.to ?? "")) ? 1 : undefined;
      Object.assign(its, { stepID: details.to, submission, whole: true });
    } else if (action === "task_submitted") {
      Object.assign(its, { stepID: details.to, submission: details.submission, whole: true });
    } else if (action === "task_moved") {
      // A move belongs to the round that it ends.
      const next = Object.assign(stage(line.round + 1), { stepID: details.to, whole: true });
      next.submission ??= details.submission;
      its.stepID = details.from;
    }
  }
  return [...stages.values()].filter(({ lines }) => lines.length > 0).sort((a, b) => b.round - a.round);
}
