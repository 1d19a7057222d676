import { offers } from "../api/findings";
import type { Task } from "../api/types";
import { listed, namesOf } from "../lib/words";
import { useMe } from "../session/me";

/** Says in a line whom a task waits on, with the reader first. */
export function Awaited({ task }: { task: Task }) {
  const { subject } = useMe();
  const { waiting_on, waiting_on_groups } = task.quorum;
  const mine = offers(task, "approve") && task.quorum.guards.length > 0;
  const others = waiting_on.filter(({ type, participant }) => !mine || type !== "user" || participant !== subject);
  const names = [
    ...(mine ? ["you"] : []),
    ...new Set(others.map(({ participant }) => participant)),
    ...namesOf({ groups: waiting_on_groups }),
  ];
  if (names.length === 0) return null;
  return <p class={mine ? "awaited mine" : "awaited"}>Waiting on {listed(names, 3)}</p>;
}
