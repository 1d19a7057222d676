import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../lib/action";
import { useDraft } from "../session/drafts";
import { Failure } from "./Notice";
import { retype, typedIn } from "./typed";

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

export interface FormProps<Answer> {
  submit: string;
  /** The word for leaving the form, where "Cancel" would mislead. */
  dismiss?: string;
  danger?: boolean;
  /** The name under which what is typed is kept, until it is sent or the form is cancelled. */
  draft?: string;
  action: (form: FormData) => Promise<Answer>;
  /** Is not called if the form has gone by then, so that a late answer disturbs nothing. */
  onDone?: (answer: Answer) => void;
  onCancel?: () => void;
  children?: ComponentChildren;
}

/** The browser holds what is typed, and it is cleared only once the action has succeeded. */
export function Form<Answer>(props: FormProps<Answer>) {
  const { submit, dismiss = "Cancel", danger, action, onDone, onCancel, children } = props;
  const { run, busy, error } = useAction();
  const element = useRef<HTMLFormElement>(null);
  const stored = useDraft(props.draft ?? "");
  const draft = useRef(props.draft ? stored : undefined).current;
  useLayoutEffect(() => {
    if (draft && element.current) retype(element.current, draft.read());
  }, [draft]);
  const cancel = () => {
    draft?.write("");
    onCancel?.();
  };
  return (
    <form
      ref={element}
      class="stack"
      onInput={(event) => draft?.write(typedIn(event.currentTarget))}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        run(async () => {
          const sent = typedIn(form);
          const answer = await action(new FormData(form));
          if (draft?.read() === sent) draft.write("");
          if (!form.isConnected) return;
          form.reset();
          onDone?.(answer);
        });
      }}
    >
      {children}
      <div class="stack form-end">
        <Failure error={error} />
        <div class="buttons">
          {onCancel && (
            <button type="button" onClick={cancel}>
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

interface CheckProps {
  name: string;
  value?: string;
  label: string;
  hint?: string;
  /** How it starts. */
  ticked?: boolean;
}

export function Check({ name, value, label, hint, ticked }: CheckProps) {
  return (
    <label class="check">
      <input type="checkbox" name={name} value={value} defaultChecked={ticked} /> {label}{" "}
      {hint && <small>{hint}</small>}
    </label>
  );
}
