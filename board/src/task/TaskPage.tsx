import { about, api, ApiError, ok } from "../api/client";
import type { Decision } from "../api/types";
import { getWorkflow } from "../api/workflows";
import { useLive } from "../lib/live";
import { useTitle } from "../lib/route";
import { useMe } from "../session/me";
import { DialogHost } from "../ui/Dialog";
import { Markdown } from "../ui/Markdown";
import { NotFound } from "../ui/NotFound";
import { Loaded } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { Changes } from "./Changes";
import { HandoffView } from "./HandoffView";
import { useHistory } from "./history";
import { marksOf } from "./marks";
import { Participants } from "./Participants";
import type { TaskProps } from "./props";
import { PullRequestView } from "./PullRequestView";
import { Runs, Sessions } from "./RunsAndSessions";
import { stageName, stagesOf } from "./stages";
import { Status } from "./Status";
import { TaskHead } from "./TaskHead";
import { Timeline } from "./Timeline";
import { VerdictForm } from "./VerdictForm";
import { Verdicts } from "./Verdicts";
import { WorkflowMap } from "./WorkflowMap";

async function load(id: string): Promise<TaskProps> {
  const { task } = await ok(api.GET("/tasks/{id}", { params: about(id) }));
  return { task, workflow: task.workflow_id ? await getWorkflow(task.workflow_id, task.workflow_version) : undefined };
}

export function TaskPage({ id }: { id: string }) {
  const live = useLive(() => load(id));
  useTitle(live.data?.task.title ?? "Task");
  if (live.error instanceof ApiError && live.error.code === "not_found") {
    return <NotFound title="No such task">No task has the id “{id}”. It may have been deleted.</NotFound>;
  }
  return (
    // A dialog about this task goes when the task is deleted.
    <DialogHost>
      <div class="page task-page">
        {/* The id of a deleted task may be used again, by one with another history. */}
        <Loaded live={live}>{(data) => <TaskView key={data.task.created_at} {...data} />}</Loaded>
      </div>
    </DialogHost>
  );
}

function TaskView({ task, workflow }: TaskProps) {
  const me = useMe();
  const history = useHistory(task);
  const { decisions = [], runs, sessions, trail } = history.data ?? {};
  const stages = stagesOf(task, workflow, trail?.lines ?? []);
  const markOf = marksOf(decisions, trail?.lines ?? []);
  const stageOf = ({ round, step_id }: Decision) =>
    stageName(workflow, stages.find((stage) => stage.round === round) ?? { round, stepID: step_id });
  return (
    <>
      <TaskHead task={task} workflow={workflow} />
      {workflow && <WorkflowMap task={task} workflow={workflow} />}
      <div class="task-body">
        <div class="stack roomy">
          <Status task={task} workflow={workflow} />
          {me.mayAct && !task.outcome && task.submission.number > 1 && <Changes task={task} />}
          {task.pull_request && <PullRequestView pull={task.pull_request} paths={task.handoff.paths} />}
          {task.description && (
            <Panel title="Description">
              <Markdown text={task.description} />
            </Panel>
          )}
          {!task.pull_request && Object.keys(task.handoff).length > 0 && (
            <Panel title="Handoff">
              <HandoffView handoff={task.handoff} />
            </Panel>
          )}
          <Verdicts decisions={decisions} markOf={markOf} stageOf={stageOf} />
          {me.mayAct && <VerdictForm task={task} workflow={workflow} decisions={decisions} />}
        </div>
        <aside class="stack roomy" aria-label="Who takes part">
          <Participants task={task} decisions={decisions} runs={runs ?? []} markOf={markOf} />
          {runs && <Runs runs={runs} />}
          {sessions && <Sessions sessions={sessions} />}
        </aside>
        <div class="stack">
          <Loaded live={history}>
            {({ trail }) => (
              <Timeline
                workflow={workflow}
                stages={stages}
                markOf={markOf}
                onEarlier={trail.earlier ? history.showEarlier : undefined}
              />
            )}
          </Loaded>
        </div>
      </div>
    </>
  );
}
