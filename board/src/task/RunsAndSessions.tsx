import type { Run, Session } from "../api/types";
import { capital, plain } from "../lib/words";
import { Folded } from "../ui/Folded";
import { Panel } from "../ui/Panel";
import { Time } from "../ui/Time";
import { Who } from "../ui/Who";

export function Runs({ runs }: { runs: Run[] }) {
  return (
    <Panel title="Runs at this step" bare>
      {runs.length === 0 && <p class="muted">Nobody has been woken.</p>}
      <Folded
        class="stack tight"
        name="runs"
        items={runs}
        urgent={({ status }) => status !== "finished" && status !== "cancelled"}
      >
        {(run) => (
          <li key={run.id} class="entry">
            <Who party={run} />
            <span class={`tag ${run.status}`}>{capital(run.status)}</span>
            <div class="entry-detail">
              <span class="facts">
                <span>{capital(plain(run.reason))}</span>
                {run.attempt > 1 && <span>attempt {run.attempt}</span>}
                <Time at={run.queued_at} />
              </span>
            </div>
          </li>
        )}
      </Folded>
    </Panel>
  );
}

export function Sessions({ sessions }: { sessions: Session[] }) {
  return (
    <Panel title="Sessions" bare>
      {sessions.length === 0 && <p class="muted">None has been opened.</p>}
      <Folded class="stack tight" name="sessions" items={sessions} urgent={({ state }) => state === "RUNNING"}>
        {(session) => (
          <li key={session.id} class="entry">
            <Who party={session} />
            <small>{capital(plain(session.state))}</small>
            {session.reason && <div class="entry-detail">{capital(plain(session.reason))}</div>}
          </li>
        )}
      </Folded>
    </Panel>
  );
}
