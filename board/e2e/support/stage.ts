import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";

/** A gateway that serves its target below /prod, and strips that prefix. It notes each address that it is sent. */
export async function startStage() {
  const requests: string[] = [];
  const strays: string[] = [];
  const gateway = createServer((incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    requests.push(`${url} ${headers.referer ?? ""}`);
    if (!/^\/prod(\/|$)/.test(url)) {
      strays.push(url);
      outgoing.writeHead(403).end();
      return;
    }
    const forwarded = request(stage.target + url.slice("/prod".length), { method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
    outgoing.on("close", () => forwarded.destroy());
  }).listen(0, "127.0.0.1");
  await once(gateway, "listening");
  const stage = {
    url: `http://127.0.0.1:${(gateway.address() as AddressInfo).port}/prod`,
    /** Set once the server behind it has started. */
    target: "",
    requests,
    strays,
    stop: () => gateway.close().closeAllConnections(),
  };
  return stage;
}

export type Stage = Awaited<ReturnType<typeof startStage>>;
