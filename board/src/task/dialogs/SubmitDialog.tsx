import { about, api, ApiError, ok } from "../../api/client";
import type { Handoff, Task } from "../../api/types";
import { useMe } from "../../session/me";
import { FormDialog } from "../../ui/Dialog";
import { Field, linesOf, text } from "../../ui/Form";
import { changed, sourceOf, TextFields } from "./fields";

/** The earlier paths are never carried over to a new handoff, where they could lift a requirement that now applies. */
function newHandoff(form: FormData, present: Handoff): Handoff | undefined {
  const paths = linesOf(text(form, "paths"));
  const edited = (["summary", "url", "revision"] as const).some(
    (name) => changed(form, name, present[name]) !== undefined,
  );
  if (!edited && paths.length === 0) return undefined;
  return {
    summary: text(form, "summary"),
    url: text(form, "url").trim(),
    revision: text(form, "revision").trim(),
    paths,
  };
}

export function SubmitDialog({ task }: { task: Task }) {
  const { isAdmin } = useMe();
  const { handoff } = task;
  const submit = async (form: FormData) => {
    const body = {
      title: changed(form, "title", task.title),
      description: changed(form, "description", task.description),
      handoff: newHandoff(form, handoff),
    };
    const { submitted, note = "" } = await ok(api.POST("/tasks/{id}/submit", { params: about(task.id), body }));
    if (!submitted) throw new ApiError(note);
  };
  const source = sourceOf(task);
  if (source) {
    return (
      <FormDialog title="Submit the same work again?" submit="Submit" action={submit}>
        <p>The work comes from {source}. It goes to the first gate as it is, and is judged afresh.</p>
      </FormDialog>
    );
  }
  return (
    <FormDialog title="Submit new work" submit="Submit" draft={`submit ${task.id}`} action={submit}>
      <p class="muted">The task goes to its first gate, and is judged afresh. New work makes you one of its authors.</p>
      <TextFields task={task} />
      <Field label="Summary of the work" hint="Markdown">
        <textarea name="summary" rows={2} defaultValue={handoff.summary} />
      </Field>
      <div class="pair">
        <Field label="Address">
          <input name="url" autocomplete="off" defaultValue={handoff.url} />
        </Field>
        <Field label="Revision">
          <input name="revision" autocomplete="off" defaultValue={handoff.revision} />
        </Field>
      </div>
      {isAdmin && (
        <Field label="Changed paths" hint="Optional, one to a line">
          <textarea name="paths" rows={2} />
        </Field>
      )}
    </FormDialog>
  );
}
