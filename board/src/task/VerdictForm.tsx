import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { about, api, isInDoubt, ok } from "../api/client";
import { offers } from "../api/findings";
import { listDecisions } from "../api/lists";
import type { Decision, Recorded } from "../api/types";
import { useAction } from "../lib/action";
import { useDraftText } from "../session/drafts";
import { useMe } from "../session/me";
import { Failure, Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import type { TaskProps } from "./props";
import { presentStage, stageName, type Stage } from "./stages";

const routes = { approved: "/tasks/{id}/approve", changes_requested: "/tasks/{id}/request-changes" } as const;

type Sent = Pick<Decision, "comment" | "round"> & { decision: keyof typeof routes };

type Receipt = Pick<Recorded, "counted" | "note"> & { transition_applied?: boolean };

const findVerdict = (decisions: Decision[], subject: string, sent: Sent) =>
  decisions.find(
    ({ decider_type, decider_id, round, decision, comment }) =>
      decider_type === "user" &&
      decider_id === subject &&
      round === sent.round &&
      decision === sent.decision &&
      comment.trim() === sent.comment.trim(),
  );

/**
 * A verdict goes to the round that the form opened in. If the task moves on, the form stays behind
 * until the person says otherwise, so that no refresh can aim a click at work that they have not seen.
 */
export function VerdictForm({ task, workflow, decisions }: TaskProps & { decisions: Decision[] }) {
  const { subject } = useMe();
  const { run, busy, error, forgetError } = useAction();
  const { text: comment, setText: setComment, sent: commentSent } = useDraftText(`comment ${task.id}`);
  const [recorded, setRecorded] = useState<Receipt>();
  // A verdict whose answer was lost may have been recorded, and to send it again would make a late one.
  const [unanswered, setUnanswered] = useState<Sent>();
  const [read, setRead] = useState<Stage>();
  const box = useRef<HTMLTextAreaElement>(null);

  const acknowledge = (sent: Sent, receipt: Receipt) => {
    setUnanswered(undefined);
    forgetError();
    setRecorded(receipt);
    commentSent(sent.comment);
  };
  useLayoutEffect(() => {
    const arrived = unanswered && findVerdict(decisions, subject, unanswered);
    if (arrived) acknowledge(unanswered, arrived);
  });

  const present = presentStage(task, workflow);
  const mayApprove = offers(task, "approve");
  // One who rejected a pull request's commit may approve it after it has left the gate.
  const takesVerdicts = task.quorum.guards.length > 0 || mayApprove;
  if (!read && takesVerdicts) setRead(present);
  if (!read || !(takesVerdicts || comment || recorded || unanswered)) return null;

  const behind = read.round !== task.round;
  const mayReject = offers(task, "request_changes");
  const mayDecide = mayApprove || mayReject;
  const send = (decision: Sent["decision"]) =>
    run(async () => {
      const sent = { decision, comment, round: read.round };
      setRecorded(undefined);
      const arrived = unanswered && findVerdict(await listDecisions(task.id), subject, sent);
      try {
        const body = { comment, round: read.round };
        acknowledge(sent, arrived ?? (await ok(api.POST(routes[decision], { params: about(task.id), body }))));
      } catch (failure) {
        if (isInDoubt(failure)) setUnanswered(sent);
        throw failure;
      }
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
            {comment && !unanswered && "Your comment has not been sent. "}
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
            <button aria-disabled={busy} onClick={() => send("changes_requested")}>
              Request changes
            </button>
          )}
          {mayApprove && (
            <button class="primary" aria-disabled={busy} onClick={() => send("approved")}>
              Approve
            </button>
          )}
        </div>
      )}
    </Panel>
  );
}

function Answer({ recorded: { counted, note, transition_applied } }: { recorded: Receipt }) {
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
