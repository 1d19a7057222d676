import { about, api, ok } from "../../api/client";
import { findStep, isGate } from "../../api/workflows";
import { FormDialog } from "../../ui/Dialog";
import { Field, linesOf } from "../../ui/Form";
import type { TaskProps } from "../props";
import { changed, sourceOf, TextFields } from "./fields";

export function EditDialog({ task, workflow }: TaskProps) {
  const labels = task.labels.join("\n");
  const source = sourceOf(task);
  const save = (form: FormData) => {
    const newLabels = changed(form, "labels", labels);
    const body = {
      title: changed(form, "title", task.title),
      description: changed(form, "description", task.description),
      labels: newLabels === undefined ? undefined : linesOf(newLabels),
    };
    return ok(api.PATCH("/tasks/{id}", { params: about(task.id), body }));
  };
  return (
    <FormDialog title="Edit the task" submit="Save" draft={`edit ${task.id}`} action={save}>
      {source ? (
        <p class="muted">The title and description come from {source}.</p>
      ) : isGate(findStep(workflow, task.step_id)) ? (
        <p class="muted">The title and description are under review. To change them, submit new work.</p>
      ) : (
        <TextFields task={task} />
      )}
      <Field label="Labels" hint="One to a line. Taking one off never lifts a requirement">
        <textarea name="labels" rows={3} defaultValue={labels} />
      </Field>
    </FormDialog>
  );
}
