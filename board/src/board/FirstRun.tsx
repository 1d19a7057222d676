import { listAgents } from "../api/lists";
import { useLive } from "../lib/live";
import { links, useTitle } from "../lib/route";
import { count } from "../lib/words";
import { useMe } from "../session/me";
import { AddAgentDialog } from "../settings/Agents";
import { workerCommand } from "../settings/KeyDialogs";
import { Opens } from "../ui/Dialog";
import { Snippet } from "../ui/Snippet";
import { NewTaskDialog } from "./NewTaskDialog";

export function FirstRun() {
  useTitle("Get started");
  const me = useMe();
  const agents = useLive(listAgents).data ?? [];
  return (
    <>
      <header class="stack tight">
        <h1>No tasks yet</h1>
        <p class="muted">
          An agent does the work, reviewers and approvers judge it, and a quorum moves it on or sends it back. A task
          that does not move says why.
        </p>
      </header>
      <ol class="panel steps-to-begin">
        <li>
          <h2>Register your agents</h2>
          <p class="muted">
            One to do the work, and others to be seated as reviewer and approver. {!me.isAdmin && "An admin does this."}
          </p>
          <div class="row">
            {me.isAdmin && <Opens dialog={<AddAgentDialog />}>Add an agent</Opens>}
            {agents.length > 0 && <a href={links.settings("agents")}>{count(agents.length, "agent")} registered</a>}
          </div>
        </li>
        <li>
          <h2>Put them to work</h2>
          <p class="muted">
            Each agent is added with a key. With it, start a worker that runs your command for each of its turns. Or{" "}
            <a href={links.settings("connect")}>connect an MCP client</a>.
          </p>
          <Snippet label="Worker command" text={workerCommand("AGENT_KEY")} />
        </li>
        <li>
          <h2>Create a task</h2>
          <p class="muted">
            It goes through work, review and approval, unless you{" "}
            <a href={links.settings("workflows")}>bring your own workflow</a>.{" "}
            {me.isAdmin && "To try it without agents, name yourself as reviewer and approver."}
          </p>
          {me.mayAct && (
            <div class="row">
              <Opens class="primary" dialog={<NewTaskDialog />}>
                Create the first task
              </Opens>
            </div>
          )}
        </li>
      </ol>
      <p class="muted">
        To watch a whole review first, run <code>quorate demo</code>.
      </p>
    </>
  );
}
