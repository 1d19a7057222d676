import { Fragment } from "preact";
import { about, api, ok } from "../api/client";
import type { JudgedSubmission, Task } from "../api/types";
import { useLive } from "../lib/live";
import { shortCommit, submissionName } from "../lib/words";
import { Difference, Replaced } from "../ui/Difference";
import { Failure } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { SafeLink } from "../ui/SafeLink";

type Work = Pick<JudgedSubmission, "title" | "description" | "handoff">;

/** `whole` is for a name that means nothing in pieces. */
const parts: { name: string; of: (work: Work) => string | undefined; whole?: boolean }[] = [
  { name: "Title", of: ({ title }) => title },
  { name: "Description", of: ({ description }) => description },
  { name: "Summary", of: ({ handoff }) => handoff.summary },
  { name: "Address", of: ({ handoff }) => handoff.url, whole: true },
  { name: "Revision", of: ({ handoff }) => handoff.revision, whole: true },
];

/** How the work differs from the submission that the reader last judged, while they have yet to judge this one. */
export function Changes({ task }: { task: Task }) {
  const { data, error } = useLive(() => ok(api.GET("/tasks/{id}/last-judged", { params: about(task.id) })));
  const judged = data?.submission;
  if (!data) return <Failure error={error} />;
  if (!judged || judged.number >= task.submission.number) return null;

  const changed = parts
    .map(({ of, ...part }) => ({ ...part, from: of(judged) ?? "", to: of(task) ?? "" }))
    .filter(({ from, to }) => from !== to);
  return (
    <Panel title={`Changed since you judged the ${submissionName(judged.number)}`}>
      {changed.length === 0 ? (
        <p class="muted">Its title, description, summary, address and revision are the same. The work may not be.</p>
      ) : (
        <dl class="changes">
          {changed.map(({ name, whole, from, to }) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>
                {whole ? (
                  <code>
                    <Replaced from={shortCommit(from)} to={shortCommit(to)} />
                  </code>
                ) : (
                  <Difference from={from} to={to} />
                )}
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      {judged.compare_url && (
        <p>
          <SafeLink url={judged.compare_url}>Compare the commits</SafeLink>
        </p>
      )}
    </Panel>
  );
}
