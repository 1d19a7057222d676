import { about, api, ApiError, bearer, ok, serviceURL } from "../api/client";
import type { Turn } from "../api/types";
import { links } from "../lib/route";
import { nameOf } from "../lib/words";
import { checkKey } from "../session/credential";
import { useRemembered } from "../session/drafts";
import { useMe } from "../session/me";
import { ActionButton } from "../ui/ActionButton";
import { Field, Form, text } from "../ui/Form";
import { Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { Snippet } from "../ui/Snippet";

const leaseSeconds = 3600;

function clientConfig(token: string) {
  const quorate = { type: "http", url: `${serviceURL}/mcp`, headers: bearer(token) };
  return JSON.stringify({ mcpServers: { quorate } }, null, 2);
}

export function Connect() {
  const me = useMe();
  const [turn, setTurn] = useRemembered<Turn | undefined>("claimed run", undefined);

  // A run token is tied to one round, so a client left open cannot approve work that it never saw.
  const claim = async (form: FormData) => {
    const headers = bearer(checkKey(text(form, "key").trim()));
    const body = { task_id: text(form, "task").trim(), lease_seconds: leaseSeconds };
    const claimed = await ok<Turn | undefined>(api.POST("/runs/claim", { headers, body }));
    if (!claimed) throw new ApiError("That agent has no queued run. Seat it on a task, or wake it again.");
    setTurn(claimed);
  };
  const giveBack = async ({ task, token }: Turn) => {
    const request = api.POST("/tasks/{id}/turn/give-back", { params: about(task.id), headers: bearer(token) });
    await ok(request).catch((error: unknown) => {
      // A token that no longer works holds no run.
      if ((error as ApiError).code !== "unauthenticated") throw error;
    });
    setTurn(undefined);
  };

  return (
    <>
      <Panel title="Connect an MCP client" bare>
        <p class="muted">
          An agent reads its task and records its verdict over MCP, with a token for one run. <code>quorate work</code>{" "}
          claims runs, and gives your command each token as <code>QUORATE_TOKEN</code>.
        </p>
        {turn && (
          <Notice tone="approved" role="status">
            <p>
              This token lets {nameOf(turn.run)} act as {turn.run.role} on{" "}
              <a href={links.task(turn.task.id)}>{turn.task.title}</a> as it stands now, for an hour from its claim.
            </p>
            <div class="row">
              <ActionButton action={() => giveBack(turn)}>Give the run back</ActionButton>
            </div>
          </Notice>
        )}
        <Snippet label="MCP client settings" text={clientConfig(turn?.token ?? "${QUORATE_TOKEN}")} />
        {turn && <Snippet label="Prompt for the agent" text={turn.prompt} />}
      </Panel>
      {me.mayAct && !turn && (
        <Panel title="Try it by hand">
          <p class="muted">
            Claim one of an agent's runs, and its token fills the settings above. The key is used once, and not kept.
          </p>
          <Form submit="Claim a run" action={claim}>
            <div class="pair">
              <Field label="Agent's key">
                <input name="key" type="password" autocomplete="off" required />
              </Field>
              <Field label="Task id" hint="Optional">
                <input name="task" autocomplete="off" />
              </Field>
            </div>
          </Form>
        </Panel>
      )}
    </>
  );
}
