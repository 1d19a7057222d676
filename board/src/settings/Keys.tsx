import { useContext, useState } from "preact/hooks";
import { about, api, ok } from "../api/client";
import { listKeys } from "../api/lists";
import type { IssuedKey } from "../api/types";
import { useLive } from "../lib/live";
import { Me } from "../session/me";
import { FormDialog, Opens } from "../ui/Dialog";
import { Field, text } from "../ui/Form";
import { Loaded, Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { Snippet } from "../ui/Snippet";
import { Time } from "../ui/Time";
import { partyOf, Who } from "../ui/Who";

export function Keys() {
  const inUse = useContext(Me).id;
  const live = useLive(listKeys);
  const [issued, setIssued] = useState<IssuedKey>();
  return (
    <Panel title="Keys" bare aside={<Opens dialog={<NewKeyDialog onIssued={setIssued} />}>Create a key</Opens>}>
      <p class="muted">A key says who is acting. Verdicts and moves are recorded under its subject.</p>
      {issued && !live.data?.some(({ id, revoked_at }) => id === issued.id && revoked_at) && (
        <Notice tone="approved" role="status">
          <p>
            <strong>Copy the key for {issued.subject} now.</strong> It is not shown again.
          </p>
          <Snippet label="New key" text={issued.key} />
        </Notice>
      )}
      <Loaded live={live}>
        {(keys) => (
          <ul class="panel records">
            {keys.map(({ id, role, subject, sign_in, created_at, last_used_at, expires_at, revoked_at }) => (
              <li key={id}>
                <Who party={partyOf(role === "agent" ? "agent" : "user", subject)} />
                <span class="tag">{role}</span>
                {sign_in && <span class="tag">sign-in</span>}
                <span class="facts grow">
                  <code>{id}</code>
                  <span>
                    made <Time at={created_at} />
                  </span>
                  <span>
                    {last_used_at ? (
                      <>
                        last used <Time at={last_used_at} />
                      </>
                    ) : (
                      "no use seen"
                    )}
                  </span>
                  {expires_at && <Expiry at={expires_at} />}
                  {id === inUse && <span>in use here</span>}
                </span>
                {revoked_at ? (
                  <span class="muted">
                    Revoked <Time at={revoked_at} />
                  </span>
                ) : (
                  <Opens
                    class="link"
                    label={`Revoke the key of ${subject}`}
                    dialog={<RevokeDialog id={id} subject={subject} own={id === inUse} />}
                  >
                    Revoke
                  </Opens>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

function Expiry({ at }: { at: string }) {
  const date = new Date(at);
  return (
    <span>
      {date > new Date() ? "expires" : "expired"}{" "}
      <time dateTime={at}>{date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</time>
    </span>
  );
}

const inDays = (days: string) => (days ? new Date(Date.now() + Number(days) * 86_400_000).toISOString() : undefined);

function NewKeyDialog({ onIssued }: { onIssued: (key: IssuedKey) => void }) {
  const create = (form: FormData) =>
    ok(
      api.POST("/keys", {
        body: {
          role: text(form, "role"),
          subject: text(form, "subject").trim(),
          expires_at: inDays(text(form, "days")),
        },
      }),
    ).then(onIssued);
  return (
    <FormDialog title="Create a key" submit="Create key" action={create}>
      <Field label="Subject" hint="A person's user id, or an agent's id">
        <input name="subject" required autocomplete="off" />
      </Field>
      <Field label="Role">
        <select name="role" required>
          <option value="">Choose…</option>
          <option value="viewer">Viewer: reads everything</option>
          <option value="user">User: also creates tasks and votes</option>
          <option value="admin">Admin: also seats, overrides and changes settings</option>
          <option value="agent">Agent: takes its own runs</option>
        </select>
      </Field>
      <Field label="Expires">
        <select name="days">
          <option value="">Never</option>
          <option value="1">In a day</option>
          <option value="30">In 30 days</option>
          <option value="90">In 90 days</option>
          <option value="365">In a year</option>
        </select>
      </Field>
    </FormDialog>
  );
}

function RevokeDialog({ id, subject, own }: { id: string; subject: string; own: boolean }) {
  return (
    <FormDialog
      title={`Revoke the key of ${subject}?`}
      submit="Revoke"
      danger
      action={() => ok(api.DELETE("/keys/{id}", { params: about(id) }))}
    >
      <p>It stops working at once. {own && <strong>You are signed in with it, and will need another.</strong>}</p>
    </FormDialog>
  );
}
