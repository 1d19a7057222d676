// Times large pages from navigation, with an empty cache, until all that they show has been laid out, and how soon a change shows.
import { loadavg } from "node:os";
import { setTimeout } from "node:timers/promises";
import { chromium } from "@playwright/test";
import build from "../e2e/support/build.ts";
import { launchOptions } from "../e2e/support/chromium.ts";
import { Quorate } from "../e2e/support/server.ts";

const loads = 11;
const changes = 21;
const writers = 32;
const tasks = Number(process.env.TASKS ?? 100_000);

async function repeat(times: number, write: (n: number) => Promise<unknown>) {
  let next = 0;
  await Promise.all(
    Array.from({ length: writers }, async () => {
      while (next < times) await write(next++);
    }),
  );
}

async function seed(quorate: Quorate) {
  const review = "Checked the retry loop:\n\n- `charge()` reuses its key\n- The **new test** fails without the fix";
  const panel = Array.from({ length: 100 }, (_, n) => `critic-${n}`);
  for (const id of panel) await quorate.addAgent(id, "reviewer");

  await quorate.create({ id: "seats", title: "Many seats", step_id: "review", reviewers: panel });
  for (const id of panel.slice(1)) await quorate.vote(id, "seats", "approved", review);

  await quorate.create({ id: "verdicts", title: "Many verdicts", step_id: "review", reviewers: panel.slice(0, 6) });
  await repeat(10_000, (n) => quorate.vote(`critic-${n % 5}`, "verdicts", "approved", review));

  await quorate.create({ id: "oldest", title: "Oldest", step_id: "approval", approvers: [{ user_id: "admin" }] });

  // No agent may approve, so half of the tasks that stand at approval are stuck. The others wait on the admin.
  const steps = ["backlog", "work", "review", "approval", "done"];
  await quorate.addAgent("builder");
  await repeat(tasks, (n) =>
    quorate.create({
      title: `Task ${n}`,
      step_id: steps[n % steps.length],
      assignee_agent_profile_id: "builder",
      approvers: n % 2 ? [{ user_id: "admin" }] : [],
    }),
  );

  // Lists are filled in commit order, so they are whole once one more task has reached them.
  const last = await quorate.create({ id: "last", title: "Last" });
  while ((await quorate.call<{ tasks: { id: string }[] }>("GET", "/tasks?limit=1")).tasks[0]?.id !== last.id) {
    await setTimeout(200);
  }
}

build();
const quorate = await Quorate.start();
const browser = await chromium.launch(launchOptions());

const signedIn = await browser.newPage();
await signedIn.goto(quorate.signInLink);
await signedIn.getByRole("button", { name: "Sign out" }).waitFor();
const storageState = await signedIn.context().storageState();
await signedIn.close();

/** `last` selects the part of the page that is drawn last. */
async function measure(route: string, last: string) {
  const samples = [];
  for (let n = 0; n < loads; n++) {
    const page = await browser.newPage({ storageState, viewport: { width: 1440, height: 900 } });
    await page.goto(`${quorate.url}/#/${route}`, { waitUntil: "commit" });
    const drawn = await page.waitForFunction(
      (selector) =>
        // Reading a height forces the layout, so that it is counted.
        document.querySelector<HTMLElement>(selector)?.offsetHeight && {
          ms: Math.round(performance.now()),
          requests: performance.getEntriesByType("resource").length,
          elements: document.querySelectorAll("*").length,
        },
      last,
      { timeout: 120_000 },
    );
    const sample = await drawn.jsonValue();
    if (sample) samples.push(sample);
    await page.close();
  }
  samples.sort((a, b) => a.ms - b.ms);
  const { ms, requests, elements } = samples[loads >> 1] ?? {};
  return { "median ms": ms, "slowest ms": samples.at(-1)?.ms, "API requests": requests, elements };
}

/** Times an edit from when it is sent until an open page has laid it out. */
async function measureChange(route: string, taskID: string) {
  const page = await browser.newPage({ storageState, viewport: { width: 1440, height: 900 } });
  await page.goto(`${quorate.url}/#/${route}`);
  const samples = [];
  for (let n = 0; n < changes; n++) {
    // The page slows down for a server that is busy.
    await setTimeout(1000);
    const label = `change-${n}-${route.length}`;
    const shown = await page.evaluateHandle(
      (text) => ({
        at: new Promise<number>((resolve) => {
          new MutationObserver((_, observer) => {
            if (!document.body.innerText.includes(text)) return;
            resolve(Date.now());
            observer.disconnect();
          }).observe(document.body, { subtree: true, childList: true, characterData: true });
        }),
      }),
      label,
    );
    const sent = Date.now();
    await quorate.call("PATCH", `/tasks/${taskID}`, { labels: [label] });
    samples.push((await shown.evaluate(({ at }) => at)) - sent);
  }
  await page.close();
  samples.sort((a, b) => a - b);
  return { "median ms": samples[changes >> 1], "slowest ms": samples.at(-1) };
}

try {
  await seed(quorate);
  console.table({
    "First page: what waits on me": await measure("", ".card"),
    "A workflow's board": await measure("board/office-default", ".card"),
    "Task, 100 seats": await measure("tasks/seats", ".timeline"),
    "Task, 10,000 verdicts": await measure("tasks/verdicts", ".timeline"),
  });
  console.table({
    "A change, on the first page": await measureChange("", "oldest"),
    "A change, on a board": await measureChange("board/office-default", "last"),
    "A change, on its task's page": await measureChange("tasks/last", "last"),
  });
  console.log(`${tasks} tasks; ${loads} loads and ${changes} changes each; load average ${loadavg().join(" ")}`);
} finally {
  await browser.close();
  await quorate.stop();
}
