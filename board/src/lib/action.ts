import { useRef, useState } from "preact/hooks";
import { refreshAll } from "./live";

/** Runs one change at a time, remembers how it failed, and then refreshes the page. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  // State would be set too late to stop a double click.
  const running = useRef(false);

  const run = (action: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    void action()
      .then(
        () => undefined,
        (error: unknown) => error as Error,
      )
      .then((error) => {
        running.current = false;
        setState({ busy: false, error });
        refreshAll();
      });
  };
  const forgetError = () => setState((now) => ({ busy: now.busy }));
  return { ...state, run, forgetError };
}
