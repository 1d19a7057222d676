import type { ReviewerReport } from "../api/types";
import { Panel } from "../ui/Panel";
import { partyOf, Who } from "../ui/Who";
import { duration, percent } from "./amounts";
import { Table } from "./Table";

function Bar({ words, note, value, of = 1 }: { words: string; note?: string; value: number; of?: number }) {
  return (
    <>
      {words}
      <progress aria-hidden value={value} max={of || 1} /> <small>{note}</small>
    </>
  );
}

export function Reviewers({ reviewers }: { reviewers: ReviewerReport[] }) {
  const most = Math.max(...reviewers.map(({ verdicts }) => verdicts));
  const slowest = Math.max(...reviewers.map(({ time_to_decide }) => time_to_decide.median_seconds));
  return (
    <Panel title="Reviewers">
      <Table
        label="Reviewers"
        rows={reviewers}
        columns={{
          Reviewer: ({ type, id }) => <Who party={partyOf(type, id)} />,
          Verdicts: ({ verdicts }) => <Bar words={String(verdicts)} value={verdicts} of={most} />,
          Approvals: ({ approval_share }) => <Bar words={percent(approval_share)} value={approval_share} />,
          "Time to decide": ({ time_to_decide: { median_seconds } }) => (
            <Bar words={duration(median_seconds)} value={median_seconds} of={slowest} />
          ),
          Overturned: ({ approvals, overturned, overturned_share: share }) =>
            approvals > 0 ? (
              <Bar words={percent(share)} note={`${overturned} of ${approvals}`} value={share} />
            ) : (
              <small>No approvals</small>
            ),
        }}
      />
      <small>
        Time to decide is the median, from the start of the round. An approval is overturned when another reviewer then
        rejects the same work: a high share is the sign of a rubber stamp.
      </small>
    </Panel>
  );
}
