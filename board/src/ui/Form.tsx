import type { ComponentChildren } from "preact";
import { useAction } from "../lib/action";
import { Failure } from "./Notice";

export function text(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === "string" ? value : "";
}

export const texts = (form: FormData, name: string) => form.getAll(name).filter((value) => typeof value === "string");

/** The items of a text that has one to a line. */
export const linesOf = (value: string) =>
  value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

export interface FormProps {
  submit: string;
  /** The word for leaving the form, where "Cancel" would mislead. */
  dismiss?: string;
  danger?: boolean;
  action: (form: FormData) => Promise<unknown>;
  onCancel?: () => void;
  children?: ComponentChildren;
}

/** The browser holds what is typed, and it is cleared only once the action has succeeded. */
export function Form({ submit, dismiss = "Cancel", danger, action, onCancel, children }: FormProps) {
  const { run, busy, error } = useAction();
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        run(async () => {
          await action(new FormData(form));
          form.reset();
        });
      }}
    >
      {children}
      <div class="stack form-end">
        <Failure error={error} />
        <div class="buttons">
          {onCancel && (
            <button type="button" onClick={onCancel}>
              {dismiss}
            </button>
          )}
          <button class={danger ? "danger" : "primary"} aria-disabled={busy}>
            {submit}
          </button>
        </div>
      </div>
    </form>
  );
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
      {children}
    </label>
  );
}

export function Check({ name, value, label }: { name: string; value?: string; label: string }) {
  return (
    <label class="check">
      <input type="checkbox" name={name} value={value} /> {label}
    </label>
  );
}
