import type { Task } from "../api/types";
import { capital, count } from "./words";

/** A task's state in a word. The reasons are the server's findings. */
export interface State {
  /** Picks the colour and the icon. */
  look: "clear" | "awaiting" | "stuck" | "attention" | "approved" | "overridden" | "rejected" | "close";
  word: string;
  progress?: Progress;
  /** When it came to its step, or to its end. */
  since: string;
}

export interface Progress {
  received_count: number;
  required_count: number;
  /** What is counted, in the singular. */
  noun: string;
}

const endLooks = { released: "approved", overridden: "overridden", rejected: "rejected", cancelled: "close" } as const;

export function stateOf(task: Task): State {
  const { state, attention } = task.quorum;
  if (task.outcome) {
    return { look: endLooks[task.outcome], word: capital(task.outcome), since: task.release?.at ?? task.updated_at };
  }
  const since = task.round_started_at;
  if (state === "awaiting") return { look: state, word: "Awaiting", progress: progressOf(task), since };
  if (state === "clear" && attention.length > 0) return { look: "attention", word: "Needs attention", since };
  return { look: state, word: capital(state), since };
}

function progressOf({ quorum: { guards, selected_guard, requirements } }: Task): Progress | undefined {
  const guard = guards[selected_guard ?? -1];
  if (guard?.role) return { ...guard, noun: guard.role };

  const applying = requirements.filter(({ state }) => state !== "skipped");
  const [only] = applying;
  if (!only) return undefined;
  if (applying.length === 1 && !only.all_of && !only.any_of) return { ...only, noun: "approval" };
  const met = applying.filter(({ state }) => state === "met");
  return { received_count: met.length, required_count: applying.length, noun: "requirement" };
}

export const progressWords = ({ received_count, required_count, noun }: Progress) =>
  `${received_count} of ${count(required_count, noun)}`;
