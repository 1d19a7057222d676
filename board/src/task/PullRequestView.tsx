import type { PullRequest } from "../api/types";
import { capital, listed, shortCommit } from "../lib/words";
import { Panel } from "../ui/Panel";
import { SafeLink } from "../ui/SafeLink";
import { Paths } from "./HandoffView";

/** It stands in for the handoff, which says no more than this. */
export function PullRequestView({ pull, paths }: { pull: PullRequest; paths?: string[] }) {
  return (
    <Panel title="Pull request" aside={<span class="tag">{capital(pull.state)}</span>}>
      <p class="facts">
        <SafeLink url={pull.url}>
          {pull.repository}#{pull.number}
        </SafeLink>
        <span>
          <code>{pull.branch}</code> {pull.fork && "of a fork "}into <code>{pull.base}</code>
        </span>
        <span>
          Commit <code title={pull.commit}>{shortCommit(pull.commit)}</code>
        </span>
      </p>
      {paths && <Paths paths={paths} />}
      {pull.unknown_author && (
        <p class="muted">Someone unknown had a hand in it, so only a person with a login on its forge may approve.</p>
      )}
      {pull.ignored_logins.length > 0 && (
        <p class="muted">Reviews by {listed(pull.ignored_logins)} do not count: no known person has such a login.</p>
      )}
    </Panel>
  );
}
