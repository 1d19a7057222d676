import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** A real Gitea, which the Go tests' starter runs. */
export class Gitea {
  readonly url: string;
  readonly password: string;
  readonly stop: () => void;

  private constructor(url: string, password: string, stop: () => void) {
    this.url = url;
    this.password = password;
    this.stop = stop;
  }

  static async start(): Promise<Gitea> {
    const starter = spawn("go", ["run", "-tags", "integration", "./test/testenv/giteatest/serve"], {
      cwd: join(import.meta.dirname, "../../.."),
      stdio: ["pipe", "pipe", "inherit"],
    });
    for await (const line of createInterface(starter.stdout)) {
      const [url = "", password = ""] = line.split(" ");
      return new Gitea(url, password, () => void starter.stdin.end());
    }
    throw new Error("Gitea did not start");
  }

  /** Calls the API as a user, by default Gitea's admin. */
  async call<T>(method: string, route: string, body?: object, login = "root"): Promise<T> {
    const response = await fetch(`${this.url}/api/v1${route}`, {
      method,
      headers: { Authorization: `Basic ${btoa(`${login}:${this.password}`)}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const answer = await response.text();
    if (!response.ok) throw new Error(`${method} ${route}: ${answer}`);
    return JSON.parse(answer || "null") as T;
  }

  addUser = (username: string) =>
    this.call("POST", "/admin/users", {
      username,
      email: `${username}@example.com`,
      password: this.password,
      must_change_password: false,
    });
}
