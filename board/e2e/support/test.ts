import { test as base, expect, type Page } from "@playwright/test";
import { Gitea } from "./gitea.ts";
import { Quorate } from "./server.ts";
import { startStage, type Stage } from "./stage.ts";

/** The page as a person uses it. */
export class Board {
  private readonly page: Page;
  private readonly quorate: Quorate;

  constructor(page: Page, quorate: Quorate) {
    this.page = page;
    this.quorate = quorate;
  }

  /** Signs in, and goes to a route. */
  async open(route: string, key = this.quorate.adminKey) {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.quorate.url}/#key=${key}`);
    await expect(this.button("Sign out")).toBeVisible();
    await this.go(route);
  }

  go = (route: string) => this.page.goto(`${this.quorate.url}/#/${route}`);

  /** A hidden tab makes no request, so it goes out of date. */
  setHidden = (hidden: boolean) =>
    this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);

  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  region = (name: string) => this.page.getByRole("region", { name, exact: true });
  card = (title: string) => this.page.locator(".card", { hasText: title });
  filter = (name: string) => this.page.getByRole("navigation", { name: "Filters" }).getByRole("link", { name });
  headline = () => this.region("Status").getByRole("heading");
  findings = () => this.page.getByRole("list", { name: "Findings" });
  requirement = (name: string) =>
    this.page.locator(".requirements > li").filter({ has: this.page.locator("> p > b", { hasText: name }) });
  /** A line of the timeline, in a stage that is open. */
  line = (text: string | RegExp) => this.page.locator(".timeline ol > li", { hasText: text });
  /** A row of a list in the settings, or of the audit log. */
  record = (text: string | RegExp) => this.page.locator(".records > li", { hasText: text });
  place = () => this.page.locator("[aria-current=step]");
  comment = () => this.page.getByLabel("Comment");
  dialog = () => this.page.getByRole("dialog");

  /** Submits the open dialog, and waits for it to close. */
  async submit(name: string) {
    await this.dialog().getByRole("button", { name, exact: true }).click();
    await expect(this.dialog()).toBeHidden();
  }

  /** Collects the API requests that the page makes from now on. */
  recordRequests(): string[] {
    const requests: string[] = [];
    this.page.on("request", (request) => {
      const route = request.url().split("/api/v1/office")[1];
      if (route) requests.push(route);
    });
    return requests;
  }
}

/**
 * Each test has a server of its own, behind a stage prefix unless it sets `atRoot`.
 * It fails if the page throws, breaks its policy, reaches for another host or leaves the prefix.
 */
export const test = base.extend<{ atRoot: boolean; stage: Stage; gitea: Gitea; quorate: Quorate; board: Board }>({
  atRoot: [false, { option: true }],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  stage: async ({}, use) => {
    const stage = await startStage();
    await use(stage);
    stage.stop();
    expect(stage.strays).toEqual([]);
  },
  gitea: [
    // eslint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      const gitea = await Gitea.start();
      await use(gitea);
      gitea.stop();
    },
    { timeout: 300_000 },
  ],
  quorate: async ({ atRoot, stage }, use) => {
    const quorate = await Quorate.start(atRoot ? undefined : stage);
    await use(quorate);
    await quorate.stop();
  },
  board: async ({ page, quorate }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith("http://127.0.0.1:")) faults.push(`requested ${request.url()}`);
    });
    await use(new Board(page, quorate));
    expect(faults).toEqual([]);
  },
});

export { expect };

/** The person behind the admin key. */
export const me = { user_id: "admin" };
