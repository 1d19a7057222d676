import { kindOf } from "../api/findings";
import type { Finding } from "../api/types";
import { progressWords, stateOf } from "../lib/state";
import { Icon } from "../ui/Icon";
import { Time } from "../ui/Time";
import type { TaskProps } from "./props";
import { Remedies } from "./Remedies";
import { Requirements } from "./Requirements";

/** Whether the task waits, for whom, and why, in the server's words. */
export function Status({ task, workflow }: TaskProps) {
  const { look, word, progress, since } = stateOf(task);
  const { findings, requirements } = task.quorum;
  return (
    <section class={`status panel ${look}`} aria-label="Status">
      <div class="status-head">
        <Icon name={look} />
        <h2 aria-live="polite">
          {word}
          {progress && ` · ${progressWords(progress)}`}
        </h2>
        <Time at={since} />
        <ul class="stack tight" aria-label="Findings">
          {findings.map((finding) => (
            <FindingRow key={finding.message} task={task} workflow={workflow} finding={finding} />
          ))}
        </ul>
      </div>
      {requirements.length > 0 && <Requirements label="Requirements" requirements={requirements} />}
    </section>
  );
}

function FindingRow({ task, workflow, finding }: TaskProps & { finding: Finding }) {
  const kind = kindOf(task, finding);
  // Under a heading that says so already, the mark would only repeat it.
  const marked = kind === "attention" && stateOf(task).look !== "attention";
  return (
    <li class="stack tight">
      <p class={marked ? "flag" : undefined}>
        {marked && <Icon name="attention" label="Needs attention" />} {finding.message}{" "}
        {kind === "stuck" && <code>{finding.code}</code>}
      </p>
      <Remedies task={task} workflow={workflow} remedies={finding.remedies} />
    </li>
  );
}
