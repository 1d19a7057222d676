import type { Decision, Party, Run, Seat, Task } from "../api/types";
import { capital, nameOf } from "../lib/words";
import { decides, useMe } from "../session/me";
import { Opens } from "../ui/Dialog";
import { Folded } from "../ui/Folded";
import { Panel } from "../ui/Panel";
import { Who } from "../ui/Who";
import { ReassignDialog } from "./dialogs/ReassignDialog";
import { SeatDialog, UnseatDialog } from "./dialogs/SeatDialog";
import { WakeDialog } from "./dialogs/WakeDialog";
import type { Mark } from "./marks";
import { Stance } from "./Stance";

interface Props {
  task: Task;
  decisions: Decision[];
  runs: Run[];
  markOf: Mark;
}

export function Participants({ task, decisions, runs, markOf }: Props) {
  const mayAct = useMe().mayAct && !task.outcome;
  const runner = { agent_profile_id: task.runner_agent_profile_id };
  const bound = task.step_id !== "";
  const verdictOf = (seat: Seat) =>
    decisions.find(
      (d) =>
        d.round === task.round &&
        !d.late &&
        decides(seat.role) &&
        d.decider_id === (d.decider_type === "user" ? seat.user_id : seat.agent_profile_id),
    );
  return (
    <>
      <Panel
        title="Runner"
        bare
        aside={
          mayAct && (
            <Opens class="link" dialog={<ReassignDialog task={task} />}>
              Reassign
            </Opens>
          )
        }
      >
        {runner.agent_profile_id ? (
          <div class="entry">
            <Who party={runner} />
            {bound && <Wake task={task} party={runner} runs={runs} />}
          </div>
        ) : (
          <p class="muted">Nobody is assigned.</p>
        )}
      </Panel>
      <Panel
        title="Seats"
        bare
        aside={
          mayAct &&
          bound && (
            <Opens class="link" dialog={<SeatDialog task={task} />}>
              Add a seat
            </Opens>
          )
        }
      >
        {task.seats.length === 0 && <p class="muted">Nobody is seated.</p>}
        <Folded class="stack" name="seats" items={task.seats} urgent={(seat) => decides(seat.role) && !verdictOf(seat)}>
          {(seat) => (
            <SeatRow key={seat.id} task={task} seat={seat} verdict={verdictOf(seat)} runs={runs} markOf={markOf} />
          )}
        </Folded>
      </Panel>
    </>
  );
}

/** Offered only where it would start a turn. */
function Wake({ task, party, runs }: { task: Task; party: Party; runs: Run[] }) {
  const { mayAct } = useMe();
  const name = nameOf(party);
  const underWay = runs.some(
    (run) => nameOf(run) === name && (run.status === "claimed" || (run.status === "queued" && !run.retry_at)),
  );
  const absent = task.quorum.attention.some(
    ({ code, participant }) => participant === name && (code === "agent_deleted" || code === "unknown_participant"),
  );
  if (!mayAct || task.outcome || task.queued || underWay || absent) return null;
  return (
    <Opens class="link" label={`Wake ${name} again`} dialog={<WakeDialog task={task} party={party} />}>
      Wake
    </Opens>
  );
}

function SeatRow({ task, seat, verdict, runs, markOf }: Omit<Props, "decisions"> & { seat: Seat; verdict?: Decision }) {
  const maySeat = useMe().maySeat(seat.role) && !task.outcome;
  const whose = `${nameOf(seat)} as ${seat.role}`;
  return (
    <li class="entry">
      <Who party={seat} />
      {verdict && (
        <span class="row">
          <Stance decision={verdict} mark={markOf(verdict)} />
        </span>
      )}
      <div class="entry-detail">
        <span class="facts">
          <span>{capital(seat.role)}</span>
          {seat.provenance !== "manual" && (
            <span>{seat.provenance === "auto" ? "auto-cast" : "from the workflow"}</span>
          )}
          {decides(seat.role) && !seat.decision_required && <span>optional</span>}
          {seat.self_review && <strong class="flag">author</strong>}
        </span>
        <span class="row">
          <Wake task={task} party={seat} runs={runs} />
          {maySeat && !verdict?.counted && (
            <Opens class="link" label={`Replace ${whose}`} dialog={<SeatDialog task={task} replaces={seat} />}>
              Replace
            </Opens>
          )}
          {maySeat && (
            <Opens class="link" label={`Remove ${whose}`} dialog={<UnseatDialog task={task} seat={seat} />}>
              Remove
            </Opens>
          )}
        </span>
      </div>
    </li>
  );
}
