import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Three webhooks that hear of each task's end, and a settings file that names them. Each answers with its status. */
export async function startEndpoint() {
  const statuses: Record<string, number> = { ci: 200, deploys: 503, archive: 410 };
  const server = createServer((request, response) => {
    response.writeHead(statuses[request.url?.slice(1) ?? ""] ?? 404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const notify = Object.keys(statuses).map((name) => ({
    type: "webhook",
    name,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${name}`,
    secret: `whsec_${randomBytes(24).toString("base64")}`,
    events: ["task_ended"],
  }));
  const folder = mkdtempSync(join(tmpdir(), "quorate-settings-"));
  const settings = join(folder, "settings.yaml");
  writeFileSync(settings, JSON.stringify({ notify }));
  const stop = () => {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  };
  return { statuses, settings, stop };
}
