import { kindOf } from "../api/findings";
import type { Task } from "../api/types";
import { links } from "../lib/route";
import { progressWords, stateOf } from "../lib/state";
import { Icon } from "../ui/Icon";
import { Labels } from "../ui/Labels";
import { Meter } from "../ui/Meter";
import { Time } from "../ui/Time";
import { Who } from "../ui/Who";
import { Awaited } from "./Awaited";
import { cardID, leaveBy } from "./focus";

const mostFindings = 2;

/** `place` says where the task stands, for a list that has no columns. */
export function Card({ task, place }: { task: Task; place?: string }) {
  const { look, word, progress, since } = stateOf(task);
  const findings = task.quorum.findings.filter((finding) => kindOf(task, finding));
  return (
    <li class={`card ${look}${task.quorum.attention.length > 0 ? " flagged" : ""}`}>
      <a id={cardID(task.id)} href={links.task(task.id)} dir="auto" onClick={() => leaveBy(task.id)}>
        {task.title}
      </a>
      <div class="card-state">
        <p class="state">
          <Icon name={look} />{" "}
          <span>
            <b>{word}</b>
            {progress && ` · ${progressWords(progress)}`}
          </span>{" "}
          {progress && <Meter of={progress} />}
        </p>
        {look === "awaiting" && <Awaited task={task} />}
        {findings.slice(0, mostFindings).map((finding) =>
          kindOf(task, finding) === "attention" && look !== "attention" ? (
            <p key={finding.message} class="flag">
              <Icon name="attention" label="Needs attention" /> <span>{finding.message}</span>
            </p>
          ) : (
            <p key={finding.message} class="reason">
              {finding.message}
            </p>
          ),
        )}
        {findings.length > mostFindings && <p class="reason">And {findings.length - mostFindings} more.</p>}
        <Labels labels={task.labels} />
      </div>
      <footer>
        {place && <span class="clip">{place}</span>}
        {!place && task.runner_agent_profile_id && <Who party={{ agent_profile_id: task.runner_agent_profile_id }} />}
        {task.queued && <span class="tag">Queued</span>}
        <Time at={since} />
      </footer>
    </li>
  );
}
