import { useRef, useState } from "preact/hooks";
import { about, api, ok } from "../api/client";
import { offers } from "../api/findings";
import type { Recorded } from "../api/types";
import { useAction } from "../lib/action";
import { Failure, Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import type { TaskProps } from "./props";
import { presentStage, stageName, type Stage } from "./stages";

/**
 * A verdict goes to the round that the form opened in. If the task moves on, the form stays behind
 * until the person says otherwise, so that no refresh can aim a click at work that they have not seen.
 */
export function VerdictForm({ task, workflow }: TaskProps) {
  const { run, busy, error } = useAction();
  const [comment, setComment] = useState("");
  const [recorded, setRecorded] = useState<Recorded>();
  const [read, setRead] = useState<Stage>();
  const box = useRef<HTMLTextAreaElement>(null);

  const present = presentStage(task, workflow);
  const atGate = task.quorum.guards.length > 0;
  if (!read && atGate) setRead(present);
  if (!read || !(atGate || comment || recorded)) return null;

  const behind = read.round !== task.round;
  const mayApprove = offers(task, "approve");
  const mayReject = offers(task, "request_changes");
  const mayDecide = mayApprove || mayReject;
  const send = (route: "/tasks/{id}/approve" | "/tasks/{id}/request-changes") =>
    run(async () => {
      setRecorded(undefined);
      setRecorded(await ok(api.POST(route, { params: about(task.id), body: { comment, round: read.round } })));
      // Whatever was typed while the request was on its way is kept.
      setComment((now) => (now === comment ? "" : now));
    });
  const catchUp = () => {
    setRead(present);
    setRecorded(undefined);
    requestAnimationFrame(() => box.current?.focus());
  };

  return (
    <Panel title="Your verdict" aside={<span class="muted">{stageName(workflow, read)}</span>}>
      {recorded && <Answer recorded={recorded} />}
      {behind && (mayDecide || comment) && (
        <Notice tone={comment ? "attention" : "note"} role="status">
          <p>
            <strong>The task is now at {stageName(workflow, present)}.</strong>{" "}
            {comment && "Your comment has not been sent. "}
            {mayDecide && "Read what has changed before you decide."}
          </p>
          {mayDecide && (
            <div class="row">
              <button onClick={catchUp}>Decide on {stageName(workflow, present)}</button>
            </div>
          )}
        </Notice>
      )}
      {((mayDecide && !behind) || comment) && (
        <textarea
          ref={box}
          aria-label="Comment"
          placeholder="What does your verdict rest on? Needed to request changes. Markdown works."
          rows={3}
          value={comment}
          onInput={(event) => setComment(event.currentTarget.value)}
        />
      )}
      <Failure error={error} />
      {!behind && !mayDecide && <p class="muted">No verdict of yours would move this task.</p>}
      {!behind && mayDecide && (
        <div class="buttons">
          {!mayApprove && <p class="muted">This gate is not waiting for your approval.</p>}
          {!mayReject && <p class="muted">A request for changes from you would not count here.</p>}
          {mayReject && (
            <button aria-disabled={busy} onClick={() => send("/tasks/{id}/request-changes")}>
              Request changes
            </button>
          )}
          {mayApprove && (
            <button class="primary" aria-disabled={busy} onClick={() => send("/tasks/{id}/approve")}>
              Approve
            </button>
          )}
        </div>
      )}
    </Panel>
  );
}

function Answer({ recorded: { counted, note, transition_applied } }: { recorded: Recorded }) {
  return counted ? (
    <Notice tone="approved" role="status">
      Your verdict was counted{transition_applied && ", and moved the task"}. {note}
    </Notice>
  ) : (
    <Notice tone="attention" role="alert">
      <strong>Not counted.</strong> {note}
    </Notice>
  );
}
