import type { Decision } from "../api/types";
import { Folded } from "../ui/Folded";
import { Markdown } from "../ui/Markdown";
import { Panel } from "../ui/Panel";
import { Time } from "../ui/Time";
import { partyOf, Who } from "../ui/Who";
import type { Mark } from "./marks";
import { Stance } from "./Stance";

interface Props {
  decisions: Decision[];
  markOf: Mark;
  /** Names the step and the submission that a verdict was about. */
  stageOf: (decision: Decision) => string;
}

/** Each decider's last verdict from the latest stay at each step. Older ones are in the timeline. */
export function Verdicts({ decisions, markOf, stageOf }: Props) {
  if (decisions.length === 0) return null;
  return (
    <Panel title="Verdicts" bare>
      <Folded class="stack tight" name="verdicts" items={decisions} urgent={({ decision }) => decision !== "approved"}>
        {(decision) => (
          <li key={decision.id}>
            <article class="verdict panel">
              <header>
                <Who party={partyOf(decision.decider_type, decision.decider_id)} />
                <Stance decision={decision} mark={markOf(decision)} />
                <span class="facts">
                  <span>{stageOf(decision)}</span>
                  <Time at={decision.created_at} />
                </span>
              </header>
              {decision.comment && <Markdown text={decision.comment} />}
            </article>
          </li>
        )}
      </Folded>
    </Panel>
  );
}
