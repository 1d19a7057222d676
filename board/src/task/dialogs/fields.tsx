import type { Task } from "../../api/types";
import { Field, text } from "../../ui/Form";

export function ReasonField({ required }: { required?: boolean }) {
  return (
    <Field label="Reason" hint={required ? "Required" : "Optional"}>
      <textarea name="reason" rows={2} required={required} />
    </Field>
  );
}

/** Says where a task's texts come from, if they cannot be changed here. */
export function sourceOf({ pull_request, requester_agent_profile_id: requester }: Task): string | undefined {
  if (pull_request) return "its pull request";
  return requester && `the request of ${requester}`;
}

export function TextFields({ task }: { task: Task }) {
  return (
    <>
      <Field label="Title">
        <input name="title" required autocomplete="off" defaultValue={task.title} />
      </Field>
      <Field label="Description" hint="Markdown">
        <textarea name="description" rows={5} defaultValue={task.description} />
      </Field>
    </>
  );
}

/** A field's text, unless it is as it was. What is not sent cannot undo someone else's change. */
export function changed(form: FormData, name: string, original = ""): string | undefined {
  // A browser changes the ends of lines.
  const untouched = !form.has(name) || text(form, name) === original.replace(/\r\n?/g, "\n");
  return untouched ? undefined : text(form, name);
}
