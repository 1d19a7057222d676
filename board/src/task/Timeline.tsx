import type { Activity, Workflow } from "../api/types";
import { count } from "../lib/words";
import { Disclosure } from "../ui/Disclosure";
import { Icon } from "../ui/Icon";
import { Markdown } from "../ui/Markdown";
import { Panel } from "../ui/Panel";
import { Time } from "../ui/Time";
import { describe } from "./describe";
import { HandoffView } from "./HandoffView";
import type { Mark } from "./marks";
import { stageName, type StageInTrail } from "./stages";

interface Props {
  workflow?: Workflow;
  stages: StageInTrail[];
  markOf: Mark;
  /** Absent once the trail has been read to its start. */
  onEarlier?: () => void;
}

export function Timeline({ workflow, stages, markOf, onEarlier }: Props) {
  return (
    <Panel title="Timeline" bare>
      <div class="panel timeline">
        {stages.map((stage, index) => (
          <Disclosure
            key={stage.round}
            startOpen={index < 2}
            summary={
              <>
                <b>{stageName(workflow, stage)}</b>{" "}
                <small>{stage.whole ? count(stage.lines.length, "event") : `${stage.lines.length}+ events`}</small>
              </>
            }
          >
            <ol>
              {stage.lines.map((line) => (
                <Line key={line.seq} line={line} markOf={markOf} workflow={workflow} />
              ))}
            </ol>
          </Disclosure>
        ))}
      </div>
      {onEarlier && (
        <button class="quiet" onClick={onEarlier}>
          Show earlier events
        </button>
      )}
    </Panel>
  );
}

function Line({ line, markOf, workflow }: { line: Activity; markOf: Mark; workflow?: Workflow }) {
  const { icon, words, reason, comment, mark, handoff, edit } = describe(line, markOf, workflow);
  const summary = (
    <>
      {words} {mark && <span class="tag">{mark}</span>}
    </>
  );
  const text = reason || comment;
  return (
    <li class={icon === "dot" || mark ? "muted" : undefined}>
      <Icon name={icon} />
      {text || handoff || edit ? (
        <Disclosure summary={summary} startOpen={Boolean(reason)}>
          {text && <Markdown text={text} />}
          {handoff && <HandoffView handoff={handoff} />}
          {edit && (
            <dl class="edit">
              <dt>Before</dt>
              <dd dir="auto">{edit.from || <i>Nothing</i>}</dd>
              <dt>After</dt>
              <dd dir="auto">{edit.to || <i>Nothing</i>}</dd>
            </dl>
          )}
        </Disclosure>
      ) : (
        <span>{summary}</span>
      )}
      <Time at={line.at} />
    </li>
  );
}
