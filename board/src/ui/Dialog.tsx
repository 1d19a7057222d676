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
  // A slow answer to one dialog must not close the next.
  const close = () => setOpen((now) => (now === open ? undefined : now));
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
export function FormDialog({ title, action, ...form }: FormProps & { title: string }) {
  const close = useContext(Close);
  return (
    <Dialog title={title} onClose={close}>
      <Form {...form} onCancel={close} action={(data) => action(data).then(close)} />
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
