import { api, ok, serviceURL } from "../api/client";
import type { IssuedKey } from "../api/types";
import { FormDialog, InfoDialog, useShowDialog } from "../ui/Dialog";
import { Snippet } from "../ui/Snippet";

export const workerCommand = (key: string) =>
  `export QUORATE_URL=${serviceURL}\nQUORATE_KEY=${key} quorate work -- YOUR_COMMAND`;

/** Creates a key for someone who is known to need one, and shows it. */
export function KeyForDialog({ role, subject }: { role: "user" | "agent"; subject: string }) {
  const show = useShowDialog();
  const create = () => ok(api.POST("/keys", { body: { role, subject } }));
  return (
    <FormDialog
      title={`Create a key for ${subject}?`}
      submit="Create key"
      action={create}
      onDone={(issued) => show(<IssuedDialog issued={issued} />)}
    >
      <p>
        {role === "user"
          ? "It is a user key. Whoever has it votes under that name."
          : "A worker needs the agent's key. If you have one, run this with it. Otherwise create one here."}
      </p>
      {role === "agent" && <Snippet label="Worker command" text={workerCommand("AGENT_KEY")} />}
    </FormDialog>
  );
}

export function IssuedDialog({ issued: { role, subject, key } }: { issued: IssuedKey }) {
  return (
    <InfoDialog title={`Copy the key for ${subject} now`}>
      <p>It is not shown again.</p>
      {role === "agent" ? (
        <Snippet label="Worker command" text={workerCommand(key)} />
      ) : (
        <Snippet label="New key" text={key} />
      )}
    </InfoDialog>
  );
}
