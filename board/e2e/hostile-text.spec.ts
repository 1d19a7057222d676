import type { Page } from "@playwright/test";
import { expect, test } from "./support/test.ts";

const markup = `<img src=x onerror=alert(1)><script>alert(1)</script>`;
// An id cannot hold a slash.
const id = `<img src=x onerror=alert(1)>"'&`;

const review = `${markup}

[script](javascript:alert(1)) [entity](jav&#x61;script:alert(1)) [data](data:text/html,x) [local](/api) <vbscript:x>
[web](https://example.com/a) [mail](mailto:a@example.com) ![pixel](https://example.com/pixel.png)

# Findings &amp; \`<b>\`

| File | Faults |
|---|---|
| a.go | 2 |`;

async function expectInert(page: Page) {
  await expect(page.getByRole("main")).toContainText("<img src=x");
  await expect(page.locator("body div").locator("img, script, iframe, [onerror]")).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

test("hostile text in each field stays text", async ({ board, page, quorate }) => {
  await quorate.call("POST", "/agents", { id, name: markup });
  const { key } = await quorate.addKey("admin", id);
  const guard = {
    type: "move_to_step",
    config: { step_id: "end", wait_for_quorum: { role: "reviewer", threshold: markup } },
  };
  const steps = [{ id: "start" }, { id, name: markup, events: { on_turn_complete: [guard] } }, { id: "end" }];
  await quorate.push(JSON.stringify({ id, name: markup, steps }), true);
  await quorate.create({
    id,
    title: markup + "W".repeat(900),
    description: review,
    workflow_id: id,
    labels: [markup],
    assignee_agent_profile_id: id,
    reviewers: [id, { user_id: id }],
    handoff: { summary: review, revision: markup, url: "https://example.com/?q=<script>" },
  });
  const task = `/tasks/${encodeURIComponent(id)}`;
  await quorate.call("POST", `${task}/move`, { step_id: id, reason: review });
  await quorate.call("POST", `${task}/decisions`, { decision: markup, comment: review }, key);

  await board.open("", key);
  await expect(board.card("<img")).toBeVisible();
  await expectInert(page);
  await board.card("<img").click();
  await expect(board.region("Timeline")).toContainText("Findings");
  await expectInert(page);
  for (const name of ["Description", "Handoff", "Verdicts"]) {
    const text = board.region(name).locator(".markdown");
    await expect(text).toContainText(markup);
    await expect(text).toContainText("Findings & <b>");
    await expect(text.getByRole("cell")).toHaveText(["a.go", "2"]);
    await expect(text.locator("a")).toHaveText(["web", "mail", "Image: pixel"]);
  }

  await quorate.call("PUT", `/people/${encodeURIComponent(id)}`, { name: markup, logins: { [id]: markup } });
  await quorate.call("PUT", `/groups/${encodeURIComponent(id)}`, { members: [id] });
  await quorate.call("POST", `${task}/move`, { step_id: "end", reason: review });
  await board.go("reports/audit");
  await expect(page.locator("blockquote").first()).toContainText("Findings");
  await expectInert(page);

  for (const section of ["Agents", "People", "Groups", "Keys", "Workflows"]) {
    await board.go(`settings/${section.toLowerCase()}`);
    await expect(board.region(section)).toContainText("<img");
    await expectInert(page);
  }
});

test("a handoff's address is a link only if it is a safe one", async ({ board, quorate }) => {
  await quorate.create({ id: "t", title: "Bad link", handoff: { url: "javascript:alert(1)" } });
  await board.open("tasks/t");
  await expect(board.region("Handoff")).toContainText("javascript:alert(1)");
  await expect(board.region("Handoff").locator("a")).toHaveCount(0);
});

test("Markdown that nests without end does not take the page down", async ({ board, quorate }) => {
  await quorate.create({ id: "t", title: "Deep", step_id: "review" });
  const bombs = [">".repeat(60_000), "[".repeat(60_000), `${"*".repeat(30_000)}deep${"*".repeat(30_000)}`];
  for (const [n, comment] of bombs.entries()) {
    await quorate.call("POST", "/tasks/t/approve", { comment }, (await quorate.addKey("user", `person-${n}`)).key);
  }
  await board.open("tasks/t");
  await expect(board.region("Verdicts").getByRole("article")).toHaveCount(3);
  await expect(board.region("Verdicts")).toContainText("deep");
});
