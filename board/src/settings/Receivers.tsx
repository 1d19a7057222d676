import { useState } from "preact/hooks";
import { about, api, ApiError, ok } from "../api/client";
import type { Receiver } from "../api/types";
import { useAction } from "../lib/action";
import { refreshAll, useLive } from "../lib/live";
import { count } from "../lib/words";
import { Icon } from "../ui/Icon";
import { Failure, Loaded, Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { Time } from "../ui/Time";

export function Receivers() {
  const live = useLive(() => ok(api.GET("/receivers")));
  return (
    <Panel title="Forges and receivers" bare aside={<button onClick={refreshAll}>Refresh</button>}>
      <p class="muted">A message that fails is tried for a day. Then it is given up, and kept for 30 days.</p>
      <Loaded live={live}>
        {({ receivers }) => (
          <ul class="panel records">
            {receivers.length === 0 && (
              <li class="muted">
                <p>
                  Quorate calls nobody. Name some under <code>forges</code> or <code>notify</code> in the settings file.
                </p>
              </li>
            )}
            {receivers.map((receiver) => (
              <ReceiverRow key={receiver.name} {...receiver} />
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

async function test(name: string): Promise<string> {
  const { delivered, reason = "" } = await ok(api.POST("/receivers/{id}/test", { params: about(name) }));
  if (!delivered) throw new ApiError(`The test failed: ${reason}`);
  return "The test went through.";
}

/** One call takes a batch. The bound keeps it from chasing messages that are given up again at once. */
async function retry(name: string, givenUp: number): Promise<string> {
  let total = 0;
  for (let more = true; more && total < givenUp;) {
    const batch = await ok(api.POST("/receivers/{id}/retry", { params: about(name) }));
    total += batch.count;
    more = batch.more;
  }
  return `${count(total, "message")} will be tried again.`;
}

function ReceiverRow({ name, type, waiting, oldest_at, given_up, at_least, last_failure }: Receiver) {
  const { run, busy, error } = useAction();
  const [result, setResult] = useState("");
  const button = (words: string, action: () => Promise<string>) => (
    <button
      class="link"
      aria-label={`${words}: ${name}`}
      aria-disabled={busy}
      onClick={() =>
        run(async () => {
          setResult("");
          setResult(await action());
        })
      }
    >
      {words}
    </button>
  );
  const amount = (n: number) => `${n}${at_least && n === Math.max(waiting, given_up) ? "+" : ""}`;
  const failing = oldest_at && last_failure && new Date(last_failure.at) >= new Date(oldest_at);
  return (
    <li>
      <Icon name={given_up > 0 ? "stuck" : failing ? "attention" : waiting > 0 ? "awaiting" : "clear"} />
      <b dir="auto">{name}</b>
      <span class="grow">{type !== name && <span class="tag">{type}</span>}</span>
      {given_up > 0 && button("Retry", () => retry(name, given_up))}
      {button("Send a test", () => test(name))}
      <span class="facts below">
        {oldest_at ? (
          <span>
            {amount(waiting)} waiting, the oldest from <Time at={oldest_at} />
          </span>
        ) : (
          <span>Nothing waiting</span>
        )}
        {given_up > 0 && <b>{amount(given_up)} given up</b>}
        {!last_failure && <span>no failure seen</span>}
      </span>
      {last_failure && (
        <small class="below">
          Last failure <Time at={last_failure.at} />: {last_failure.reason}
        </small>
      )}
      <Failure error={error} />
      {result && (
        <Notice tone="approved" role="status">
          {result}
        </Notice>
      )}
    </li>
  );
}
