import { useLayoutEffect, useRef, useState } from "preact/hooks";

export const retryMs = 4000;

const changes = new EventTarget();

/** Makes everything on screen load again now. */
export const refreshAll = () => void changes.dispatchEvent(new Event("change"));

/** Makes everything on screen own up to a failure now, which its own requests would be slow to find. */
export const failAll = (error: Error) => void changes.dispatchEvent(new ErrorEvent("failure", { error }));

/** After a failed refresh there is both: the error, and the data from before it. */
export interface Live<T> {
  data?: T;
  error?: Error;
}

/**
 * Loads data, and again on `refreshAll`, on coming back to the tab, and a while after a failure.
 * A new `key` loads at once; the old data stays on screen until then.
 */
export function useLive<T>(load: (previous?: T) => Promise<T>, key = ""): Live<T> {
  const [live, setLive] = useState<Live<T>>({});
  const latest = useRef({ load, live });
  latest.current = { load, live };

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let retry: number | undefined;
    let loading = false;
    let outdated = false;
    // One load at a time, so that a stream of changes neither piles them up nor keeps each from being shown.
    const refresh = () => {
      outdated = loading;
      if (loading || document.hidden) return;
      clearTimeout(retry);
      loading = true;
      const previous = latest.current.live.data;
      void latest.current
        .load(previous)
        .then(
          (data) => ({ data }),
          (error: unknown) => ({ data: previous, error: error as Error }),
        )
        .then((outcome: Live<T>) => {
          if (signal.aborted) return;
          loading = false;
          latest.current.live = outcome;
          setLive(outcome);
          if (outdated) refresh();
          else if (outcome.error) retry = window.setTimeout(refresh, retryMs);
        });
    };

    const fail = (event: Event) => setLive(({ data }) => ({ data, error: (event as ErrorEvent).error as Error }));

    changes.addEventListener("change", refresh, { signal });
    changes.addEventListener("failure", fail, { signal });
    document.addEventListener("visibilitychange", refresh, { signal });
    refresh();
    return () => {
      clearTimeout(retry);
      listening.abort();
    };
  }, [key]);

  return live;
}
