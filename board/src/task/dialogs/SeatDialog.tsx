import { useState } from "preact/hooks";
import { about, api, ok } from "../../api/client";
import { listAgents, listPeople } from "../../api/lists";
import type { Party, Seat, SeatClaim, Task } from "../../api/types";
import { useLive } from "../../lib/live";
import { capital, nameOf } from "../../lib/words";
import { decides, useMe } from "../../session/me";
import { AgentOptions } from "../../ui/AgentOptions";
import { FormDialog } from "../../ui/Dialog";
import { Field, text } from "../../ui/Form";
import { Failure } from "../../ui/Notice";
import { partyOf } from "../../ui/Who";
import { ReasonField } from "./fields";

const roles = ["reviewer", "approver", "watcher", "collaborator"] as const;

const claimSeat = (task: Task, body: SeatClaim) => ok(api.POST("/tasks/{id}/seats", { params: about(task.id), body }));

const holder = ({ agent_profile_id, user_id }: Party): Party => ({ agent_profile_id, user_id });

/** `oneMore` is a role that has too few seats. */
export function SeatDialog({ task, oneMore, replaces }: { task: Task; oneMore?: string; replaces?: Seat }) {
  const me = useMe();
  const { data: [agents, people] = [], error } = useLive(() => Promise.all([listAgents(), listPeople()]));
  const [chosenType, setType] = useState<string>();
  const type = chosenType ?? (agents?.length === 0 ? "user" : "agent");
  const fixedRole = replaces?.role ?? oneMore;
  const castSeats = task.seats.filter((seat) => seat.provenance === "auto");

  const claim = async (form: FormData) => {
    const role = text(form, "role");
    // A newcomer takes over a cast seat unless that is confirmed first. Confirming an author would let it approve.
    const cast = castSeats.find((seat) => seat.role === oneMore && !seat.self_review);
    if (cast) await claimSeat(task, { role, ...holder(cast) });
    const newcomer = partyOf(type, text(form, "who").trim());
    await claimSeat(task, { role, ...newcomer, replaces: replaces?.id, reason: text(form, "reason") });
  };

  return (
    <FormDialog
      title={replaces ? `Replace ${nameOf(replaces)}` : "Add a seat"}
      submit={replaces ? "Replace" : "Seat"}
      action={claim}
    >
      <div class="pair">
        <Field label="Role">
          <select name="role">
            {(fixedRole ? [fixedRole] : roles.filter(me.maySeat)).map((each) => (
              <option key={each} value={each}>
                {capital(each)}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Held by">
          <select value={type} onChange={(event) => setType(event.currentTarget.value)}>
            <option value="agent">An agent</option>
            <option value="user">A person</option>
          </select>
        </Field>
      </div>
      {type === "agent" ? (
        <Field label="Which agent">
          <select name="who" required>
            <option value="">Choose…</option>
            <AgentOptions agents={agents} />
          </select>
        </Field>
      ) : (
        <Field label="User id" hint="The subject of their key">
          <input name="who" required defaultValue={me.subject} autocomplete="off" list="people" />
          <datalist id="people">
            {people?.map(({ id }) => (
              <option key={id} value={id} />
            ))}
          </datalist>
        </Field>
      )}
      {!fixedRole && castSeats.length > 0 && (
        <p class="muted">If the role has one auto-cast seat that has not decided, the newcomer takes it over.</p>
      )}
      <ReasonField />
      <Failure error={error} />
    </FormDialog>
  );
}

export function AllowAuthorDialog({ task, author, role }: { task: Task; author: Party; role: string }) {
  const allow = (form: FormData) => claimSeat(task, { role, ...holder(author), reason: text(form, "reason") });
  return (
    <FormDialog title={`Let ${nameOf(author)} approve?`} submit="Allow" danger action={allow}>
      <p>They had a hand in this work. Their approval of it will count, on this task alone.</p>
      <ReasonField />
    </FormDialog>
  );
}

export function UnseatDialog({ task, seat }: { task: Task; seat: Seat }) {
  const remove = (form: FormData) =>
    ok(
      api.DELETE("/tasks/{id}/seats/{role}/{participant}", {
        params: {
          path: { id: task.id, role: seat.role, participant: seat.id },
          query: { reason: text(form, "reason") },
        },
      }),
    );
  return (
    <FormDialog title={`Remove ${nameOf(seat)} as ${seat.role}?`} submit="Remove" danger action={remove}>
      {decides(seat.role) && <p>The gate is counted again without this seat, which may move the task at once.</p>}
      <ReasonField />
    </FormDialog>
  );
}
