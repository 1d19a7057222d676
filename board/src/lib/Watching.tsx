import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { about, api, ok, readPatienceMs } from "../api/client";
import { failAll, refreshAll, retryMs } from "./live";

// A server that hangs looks like one that waits, so the wait is well inside the time that any read is given.
const waitSeconds = readPatienceMs / 2000;

// While changes keep coming, the pause after each doubles, so that a busy server is not asked for every one.
const shortestPauseMs = 50;
const longestPauseMs = 2000;

async function awaitChange(taskID: string | undefined, after: string | undefined, signal: AbortSignal) {
  const query = { after, wait_seconds: waitSeconds };
  const request = taskID
    ? api.GET("/tasks/{id}/changes", { params: { ...about(taskID), query }, signal })
    : api.GET("/changes", { params: { query }, signal });
  const { cursor } = await ok(request);
  return { cursor, retryAfterMs: 1000 * Number((await request).response.headers.get("Retry-After")) };
}

/** Calls `changed` once it knows where things stand, and after each change from then on. */
async function watch(taskID: string | undefined, signal: AbortSignal, changed: () => void) {
  let after: string | undefined;
  let pauseMs = 0;
  for (;;) {
    const asked = performance.now();
    // A failure counts as a change, so that the page's own requests show what is wrong.
    const answer = await awaitChange(taskID, after, signal).catch((error: unknown) => {
      if (!signal.aborted && performance.now() - asked > 1000 * waitSeconds) failAll(error as Error);
    });
    if (signal.aborted) return;
    if (!answer || answer.cursor !== after) changed();
    after = answer?.cursor;

    const busy = performance.now() - asked < longestPauseMs / 4;
    pauseMs = busy ? Math.min(Math.max(2 * pauseMs, shortestPauseMs), longestPauseMs) : 0;
    // A server that does not wait is billed for each request.
    const restMs = answer?.retryAfterMs === 0 ? pauseMs : Math.max(answer?.retryAfterMs ?? 0, retryMs);
    await new Promise((resume) => setTimeout(resume, restMs));
  }
}

/**
 * Refreshes the page when one task changes or, with no id, when any does. It rests while the tab is hidden.
 * Its children start to load once it has its first cursor, so that no change can fall between the two.
 */
export function Watching({ taskID, children }: { taskID?: string; children: ComponentChildren }) {
  const [begun, setBegun] = useState(false);
  useLayoutEffect(() => {
    let watcher: AbortController | undefined;
    const restart = () => {
      watcher?.abort();
      if (document.hidden) return;
      watcher = new AbortController();
      void watch(taskID, watcher.signal, () => {
        setBegun(true);
        refreshAll();
      });
    };
    document.addEventListener("visibilitychange", restart);
    restart();
    return () => {
      document.removeEventListener("visibilitychange", restart);
      watcher?.abort();
    };
  }, [taskID]);
  return begun ? <>{children}</> : <p class="page loading">Loading…</p>;
}
