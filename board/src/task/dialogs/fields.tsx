import type { Task } from "../../api/types";
import { Field, text } from "../../ui/Form";

export function ReasonField({ required }: { required?: boolean }) {
  return (
    <Field label="Reason" hint={required ? "Required" : "Optional"}>
      <textarea name="reason" rows={2} required={required} />
    </Field>
  );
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
