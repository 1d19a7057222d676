import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Live } from "../lib/live";
import { capital } from "../lib/words";
import { Icon } from "./Icon";

interface Props {
  tone: "stuck" | "attention" | "approved" | "note";
  role?: "alert" | "status";
  children: ComponentChildren;
}

export function Notice({ tone, role, children }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const isFault = tone === "stuck" && role === "alert";
  useLayoutEffect(() => {
    if (isFault) element.current?.scrollIntoView({ block: "nearest" });
  }, [isFault]);
  return (
    <div ref={element} class={`notice ${tone}`} role={role}>
      <Icon name={tone} />
      <div>{children}</div>
    </div>
  );
}

export function Failure({ error }: { error?: Error }) {
  return error ? (
    <Notice tone="stuck" role="alert">
      {capital(error.message)}
    </Notice>
  ) : null;
}

/** Shows live data, and owns up when it is old. */
export function Loaded<T>({ live, children }: { live: Live<T>; children: (data: T) => ComponentChildren }) {
  const { data, error } = live;
  if (data === undefined) return error ? <Failure error={error} /> : <p class="loading">Loading…</p>;
  return (
    <>
      {error && (
        <Notice tone="attention" role="alert">
          <strong>This may be out of date.</strong> {capital(error.message)}
        </Notice>
      )}
      {children(data)}
    </>
  );
}
