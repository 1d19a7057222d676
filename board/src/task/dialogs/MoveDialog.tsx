import { useState } from "preact/hooks";
import { about, api, ApiError, ok } from "../../api/client";
import { stepName } from "../../api/workflows";
import { useLive } from "../../lib/live";
import { useMe } from "../../session/me";
import { FormDialog } from "../../ui/Dialog";
import { Field, text } from "../../ui/Form";
import { Failure, Notice } from "../../ui/Notice";
import type { TaskProps } from "../props";
import { presentStage, stageName } from "../stages";
import { ReasonField } from "./fields";

/** `task` is the one that was on screen when the dialog opened, so the move cannot apply to later work. */
export function MoveDialog({ task, workflow, to = "" }: TaskProps & { to?: string }) {
  const me = useMe();
  const params = about(task.id);
  const [target, setTarget] = useState(to);
  const { data, error } = useLive(() => ok(api.GET("/tasks/{id}/moves", { params })));
  // Once known, the choices do not shift under the person who is making one.
  const [offered, setOffered] = useState(data?.moves);
  if (data && !offered) setOffered(data.moves);
  const overrides = offered?.some((move) => move.step_id === target && move.override);

  const explain = async (refusal: unknown) => {
    if (!(refusal instanceof ApiError && refusal.code === "conflict")) throw refusal;
    const { task: now } = await ok(api.GET("/tasks/{id}", { params }));
    if (now.round === task.round) throw refusal;
    throw new ApiError(
      `Nothing was moved: the task has changed since you opened this. It is now at ${stageName(workflow, presentStage(now, workflow))}. Close this, and read it again first.`,
    );
  };
  const move = (form: FormData) => {
    const body = { step_id: target, reason: text(form, "reason"), round: task.round };
    return ok(api.POST("/tasks/{id}/move", { params, body })).catch(explain);
  };

  return (
    <FormDialog
      title="Move the task"
      submit={overrides ? "Override the gate" : "Move"}
      danger={overrides}
      action={move}
    >
      <Field label="Step" hint={me.isAdmin ? undefined : "Only verdicts or an admin can take it past the first gate"}>
        <select required value={target} onChange={(event) => setTarget(event.currentTarget.value)}>
          <option value="">Choose…</option>
          {offered?.map(({ step_id: id }) => (
            <option key={id} value={id}>
              {stepName(workflow, id)}
            </option>
          ))}
        </select>
      </Field>
      <Failure error={error} />
      {overrides && (
        <Notice tone="attention">
          This passes a gate without its verdicts. The timeline records it as an override.
        </Notice>
      )}
      <ReasonField required={overrides} />
    </FormDialog>
  );
}
