import { useContext, useState } from "preact/hooks";
import { serviceURL } from "../api/client";
import { Me } from "./me";

const prefix = `quorate-draft ${serviceURL} `;

/** Text that one person has typed and not sent. It stays on this device until they sign out. */
export interface Draft {
  read: () => string;
  /** An empty text removes the draft. */
  write: (text: string) => void;
}

function useSlot(name: string) {
  return prefix + JSON.stringify([useContext(Me).subject, name]);
}

export function useDraft(name: string): Draft {
  const slot = useSlot(name);
  return {
    read: () => localStorage.getItem(slot) ?? "",
    write(text) {
      localStorage.removeItem(slot);
      try {
        if (text) localStorage.setItem(slot, text);
      } catch {
        // Full storage must not stop anyone from typing.
      }
    },
  };
}

/** The state of a text box, kept as a draft. `sent` empties it, unless more has been typed since. */
export function useDraftText(name: string) {
  const draft = useDraft(name);
  const [text, show] = useState(draft.read);
  return {
    text,
    setText: (typed: string) => {
      draft.write(typed);
      show(typed);
    },
    sent: (was: string) => {
      if (draft.read() === was) draft.write("");
      show((now) => (now === was ? "" : now));
    },
  };
}

const remembered = new Map<string, unknown>();

/** One person's state that outlasts its page. It is never stored, so it may hold a secret. */
export function useRemembered<T>(name: string, initial: T): [T, (value: T) => void] {
  const slot = useSlot(name);
  const [value, show] = useState(() => (remembered.get(slot) as T | undefined) ?? initial);
  const set = (next: T) => {
    remembered.set(slot, next);
    show(next);
  };
  return [value, set];
}

export function forgetDrafts() {
  remembered.clear();
  for (const slot of Object.keys(localStorage)) if (slot.startsWith(prefix)) localStorage.removeItem(slot);
}
