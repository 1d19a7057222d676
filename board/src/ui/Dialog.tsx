import { createContext, type ComponentChildren, type VNode } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Form, type FormProps } from "./Form";

const Show = createContext<(dialog: VNode) => void>(() => undefined);
const Close = createContext<() => void>(() => undefined);

export const useShowDialog = () => useContext(Show);

/** Holds the open dialog above the page, as it was when it opened, where no refresh can change it or take it away. */
export function DialogHost({ children }: { children: ComponentChildren }) {
  const [open, setOpen] = useState<{ dialog: VNode }>();
  const [show] = useState(() => (dialog: VNode) => setOpen({ dialog }));
  const close = () => setOpen(undefined);
  // A dialog goes with the page that it was opened on.
  useLayoutEffect(() => {
    const leave = () => setOpen(undefined);
    addEventListener("hashchange", leave);
    return () => removeEventListener("hashchange", leave);
  }, []);
  return (
    <Show.Provider value={show}>
      {children}
      <Close.Provider value={close}>{open?.dialog}</Close.Provider>
    </Show.Provider>
  );
}

interface OpensProps {
  dialog: VNode;
  class?: string;
  label?: string;
  children: ComponentChildren;
}

/** A button that opens a dialog. */
export function Opens({ dialog, label, children, class: look }: OpensProps) {
  const show = useShowDialog();
  return (
    <button type="button" class={look} aria-label={label} aria-haspopup="dialog" onClick={() => show(dialog)}>
      {children}
    </button>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => {
      // The page is inert until the dialog has left it.
      queueMicrotask(() => {
        if (opener instanceof HTMLElement) opener.focus();
      });
    };
  }, []);
  return (
    <dialog ref={element} aria-labelledby={heading} onClose={onClose}>
      <div class="stack">
        <h2 id={heading}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

/** A form in a dialog, which closes when its action succeeds. */
export function FormDialog<Answer>({ title, onDone, ...form }: FormProps<Answer> & { title: string }) {
  const close = useContext(Close);
  const done = (answer: Answer) => {
    close();
    onDone?.(answer);
  };
  return (
    <Dialog title={title} onClose={close}>
      <Form {...form} onCancel={close} onDone={done} />
    </Dialog>
  );
}

/** A dialog that only shows something. */
export function InfoDialog({ title, children }: { title: string; children: ComponentChildren }) {
  const close = useContext(Close);
  return (
    <Dialog title={title} onClose={close}>
      {children}
      <div class="buttons">
        <button onClick={close}>Close</button>
      </div>
    </Dialog>
  );
}
