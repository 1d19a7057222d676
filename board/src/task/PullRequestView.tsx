import type { PullRequest } from "../api/types";
import { capital, listed } from "../lib/words";
import { Panel } from "../ui/Panel";
import { SafeLink } from "../ui/SafeLink";

export function PullRequestView({ pull }: { pull: PullRequest }) {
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
          Commit <code title={pull.commit}>{pull.commit.slice(0, 12)}</code>
        </span>
      </p>
      {pull.ignored_logins.length > 0 && (
        <p class="muted">Reviews by {listed(pull.ignored_logins)} do not count: no known person has such a login.</p>
      )}
    </Panel>
  );
}
