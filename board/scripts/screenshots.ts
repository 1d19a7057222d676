// Photographs each state of the board into test-results/screenshots, and refreshes docs/board.png.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { chromium, type BrowserContextOptions } from "@playwright/test";
import build from "../e2e/support/build.ts";
import { launchOptions } from "../e2e/support/chromium.ts";
import { startEndpoint } from "../e2e/support/endpoint.ts";
import { openPullRequest, prepareForge } from "../e2e/support/forge.ts";
import { Gitea } from "../e2e/support/gitea.ts";
import { example, Quorate } from "../e2e/support/server.ts";
import { showcase } from "../e2e/support/showcase.ts";

const folder = "test-results/screenshots";
const settings = `${folder}/settings.yaml`;

const looks: Record<string, BrowserContextOptions> = {
  light: { viewport: { width: 1440, height: 640 }, deviceScaleFactor: 1.5 },
  dark: { viewport: { width: 1100, height: 700 }, colorScheme: "dark" },
  phone: { viewport: { width: 375, height: 740 }, isMobile: true },
};

build();
const endpoint = await startEndpoint();
mkdirSync(folder, { recursive: true });
const receivers = JSON.parse(readFileSync(endpoint.settings, "utf8")) as object;
const browser = await chromium.launch(launchOptions());

async function tour(look: string, quorate: Quorate, gitea: Gitea) {
  const page = await browser.newPage(looks[look]);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const shoot = async (name: string, route?: string) => {
    if (route) await page.goto(`${quorate.url}/#/${route}`);
    await page.waitForTimeout(700);
    await page.screenshot({ path: `${folder}/${look}-${name}.png`, fullPage: true });
  };
  const shootDialog = async (name: string, opener: string) => {
    await press(opener);
    await shoot(name);
    await page.keyboard.press("Escape");
  };

  await page.goto(`${quorate.url}/#key=wrong`);
  await shoot("sign-in");
  await page.goto(quorate.signInLink);
  await shoot("first-run");
  await showcase(quorate);
  await shoot("board", "board/office-default");
  await shoot("filtered", "board/office-default?filter=attention");
  await shoot("home", "tasks?filter=mine");
  await shoot("all-tasks", "tasks");
  await shoot("ended", "board/office-default?filter=ended");
  await shoot("search", "tasks?q=the");
  await shoot("task-clear", "tasks/pages");
  await shoot("task-attention", "tasks/errors");
  await shoot("task-stuck", "tasks/rotate");
  await shootDialog("seat", "Seat one more approver");
  await shootDialog("move", "Move");
  await shootDialog("new-task", "New task");
  await shoot("task-released", "tasks/cache");
  await shoot("task-requirements", "tasks/tokens");
  await shootDialog("submit", "Submit");
  await shoot("task-awaiting", "tasks/retry");
  await page.getByLabel("Comment").fill("The new test convinces me.");
  await quorate.call("POST", "/tasks/retry/move", { step_id: "done", reason: "The outage cannot wait." });
  await shoot("task-overridden");
  await shoot("no-task", "tasks/missing");

  const pull = await openPullRequest(gitea, quorate);
  await page.goto(`${quorate.url}/#/board/merge`);
  await page.getByRole("link", { name: "Add retries" }).click();
  await page.getByLabel("Comment").fill("It needs a test.");
  await press("Request changes");
  await page.getByText("Your verdict was counted").waitFor();
  await pull.commit("retry_test.go");
  await page.getByRole("link", { name: "Compare the commits" }).waitFor();
  await pull.review("stranger");
  await page.getByText("Reviews by stranger").waitFor();
  await shoot("task-pull-request");

  await quorate.call("PUT", "/people/mira", {
    name: "Mira Okafor",
    email: "mira@example.com",
    logins: { github: "mokafor" },
  });
  await quorate.call("PUT", "/people/luis", { disabled: true });
  await quorate.call("PUT", "/groups/backend", { members: ["ben", "bea", "mira"] });
  await quorate.push(`
id: pull-request
name: Pull request
steps:
  - {id: work, name: Work}
  - {id: review, name: Review, gate: {require: [{agents: [security]}]}}
  - {id: done, name: Done}`);
  await shoot("reports", "reports/overview");
  await shoot("audit", "reports/audit");
  await shoot("people", "settings/people");
  await shootDialog("person", "Edit mira");
  await shoot("groups", "settings/groups");
  await shootDialog("group", "Edit backend");
  for (const section of ["receivers", "agents", "keys", "connect", "workflows"])
    await shoot(section, `settings/${section}`);
  await shootDialog("migration", "Migrate tasks of Pull request");
  await shootDialog("versions", "Versions of Two of three");
  await page.getByLabel("Workflow file").fill(example("two-of-three").replace("count: 2", "cuont: 2"));
  await press("Check");
  await shoot("workflow-faults");

  await shoot("empty-board", "board/two-of-three");
  await page.context().setOffline(true);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.getByRole("alert").waitFor();
  await shoot("offline");
  await page.close();
}

try {
  for (const look of Object.keys(looks)) {
    const gitea = await Gitea.start();
    try {
      writeFileSync(settings, JSON.stringify({ ...receivers, ...(await prepareForge(gitea)) }));
      const quorate = await Quorate.start(undefined, "--config", settings);
      await tour(look, quorate, gitea).finally(quorate.stop);
    } finally {
      gitea.stop();
    }
  }
  copyFileSync(`${folder}/light-board.png`, "../docs/board.png");
} finally {
  await browser.close();
  endpoint.stop();
}
