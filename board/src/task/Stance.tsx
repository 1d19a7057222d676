import type { Decision } from "../api/types";
import { Icon } from "../ui/Icon";

/** A verdict may be any word; three have a meaning. */
export function stanceOf({ decision }: Decision): { icon: "approved" | "rejected" | "note"; verb: string } {
  switch (decision) {
    case "approved":
      return { icon: "approved", verb: "approved" };
    case "rejected":
      return { icon: "rejected", verb: "rejected" };
    case "changes_requested":
      return { icon: "rejected", verb: "requested changes" };
    default:
      return { icon: "note", verb: `answered “${decision}”` };
  }
}

/** `mark` says why the verdict does not count. */
export function Stance({ decision, mark }: { decision: Decision; mark?: string }) {
  const { icon, verb } = stanceOf(decision);
  return (
    <>
      <span class={mark ? "stance uncounted" : `stance ${icon}`}>
        <Icon name={mark ? "skipped" : icon} /> {verb}
      </span>
      {mark && <span class="tag">{mark}</span>}
    </>
  );
}
