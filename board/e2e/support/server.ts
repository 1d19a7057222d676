import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import type { components } from "../../src/api/schema.ts";
import type { IssuedKey, Task, Turn } from "../../src/api/types.ts";
import { binary } from "./build.ts";
import type { Stage } from "./stage.ts";

type NewTask = components["schemas"]["NewTask"];
type TurnEnd = components["schemas"]["TurnEnd"];

const run = promisify(execFile);

export const example = (name: string) =>
  readFileSync(join(import.meta.dirname, `../../../examples/${name}.yaml`), "utf8");

/** A real `quorate serve` with an empty store, and the agents' side of its API. */
export class Quorate {
  private readonly agentKeys = new Map<string, string>();

  readonly url: string;
  readonly signInLink: string;
  readonly adminKey: string;
  readonly stop: () => Promise<void>;

  private constructor(url: string, signInLink: string, adminKey: string, stop: () => Promise<void>) {
    this.url = url;
    this.signInLink = signInLink;
    this.adminKey = adminKey;
    this.stop = stop;
  }

  /** Given a stage, it is reached through that. */
  static async start(stage?: Stage, ...flags: string[]): Promise<Quorate> {
    if (stage) flags.push("--public-url", stage.url);
    const data = mkdtempSync(join(tmpdir(), "quorate-board-"));
    const server = spawn(binary, ["serve", "--addr", "127.0.0.1:0", "--data", data, ...flags], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const exited = once(server, "exit");
    const stop = async () => {
      server.kill("SIGKILL");
      await exited;
      rmSync(data, { recursive: true });
    };
    for await (const line of createInterface(server.stdout)) {
      const listening = /listening on (\S+)/.exec(line)?.[1];
      if (!listening) continue;
      if (stage) stage.target = listening;
      const url = stage?.url ?? listening;
      const adminKey = readFileSync(join(data, "admin.key"), "utf8").trim();
      const link = await run(binary, ["link"], { env: { QUORATE_URL: url, QUORATE_KEY: adminKey } });
      return new Quorate(url, link.stdout.trim(), adminKey, stop);
    }
    throw new Error("quorate serve ended without listening");
  }

  async call<T>(method: string, route: string, body?: object | string, key = this.adminKey): Promise<T> {
    const response = await fetch(`${this.url}/api/v1/office${route}`, {
      method,
      headers: { Authorization: `Bearer ${key}` },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const answer = await response.text();
    if (!response.ok) throw new Error(`${method} ${route}: ${answer}`);
    return JSON.parse(answer || "null") as T;
  }

  addKey = (role: string, subject: string) => this.call<IssuedKey>("POST", "/keys", { role, subject });

  async addAgent(id: string, ...cast_as: string[]) {
    await this.call("POST", "/agents", { id, cast_as });
    this.agentKeys.set(id, (await this.addKey("agent", id)).key);
  }

  /** Gives each member a user key, and returns the keys by name. */
  async addGroup<Name extends string>(id: string, ...members: Name[]) {
    const keys = {} as Record<Name, string>;
    for (const member of members) keys[member] = (await this.addKey("user", member)).key;
    await this.call("PUT", `/groups/${id}`, { members });
    return keys;
  }

  push = (workflow: string, force = false) => this.call("POST", `/workflows?force=${String(force)}`, workflow);

  create = async (task: NewTask) => (await this.call<{ task: Task }>("POST", "/tasks", task)).task;

  task = async (id: string) => (await this.call<{ task: Task }>("GET", `/tasks/${id}`)).task;

  /** Has an agent claim its run on a task, and end it. */
  async takeTurn(agent: string, task_id: string, end: TurnEnd = {}) {
    const { token } = await this.call<Turn>("POST", "/runs/claim", { task_id }, this.agentKeys.get(agent));
    await this.call("POST", `/tasks/${task_id}/turn/complete`, end, token);
  }

  /** Has an agent judge whatever is under review just now. */
  async vote(agent: string, id: string, decision: string, comment = "Read it through.") {
    const { round } = await this.task(id);
    await this.call("POST", `/tasks/${id}/decisions`, { decision, comment, round }, this.agentKeys.get(agent));
  }
}
