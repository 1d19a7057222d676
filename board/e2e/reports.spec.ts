import type { Report } from "../src/api/types";
import { expectAccessible } from "./support/axe.ts";
import { example, type Quorate } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

/** A task's end reaches the log a moment after it. */
const awaitEnds = (quorate: Quorate, ended: number) =>
  expect.poll(async () => (await quorate.call<Report>("GET", "/reports")).ended).toBe(ended);

test("the reports find the rubber stamp, in charts and in tables", async ({ board, page, quorate }) => {
  for (const id of ["stamp", "critic"]) await quorate.addAgent(id);
  await quorate.push(example("two-of-three"));
  for (const id of ["good", "bad"]) {
    await quorate.create({ id, title: id, step_id: "review", reviewers: ["stamp"], approvers: ["critic"] });
    await quorate.vote("stamp", id, "approved");
    await quorate.vote("critic", id, id === "good" ? "approved" : "rejected");
  }
  await quorate.call("POST", "/tasks/bad/cancel", { reason: "Beyond repair." });
  await awaitEnds(quorate, 2);

  await board.open("");
  await page.getByRole("link", { name: "Reports" }).click();
  await expect(board.region("Tasks ended")).toContainText("2 tasks 1 released, 1 cancelled");
  await expect(board.region("Time to release")).toContainText(/[\d.]+\ss at the median/);
  await expect(board.region("Sent back")).toContainText("50% 1 of 2 tasks, 1 time in all");
  await expect(board.region("Sent back").locator("rect")).toHaveAttribute("height", "50");
  const cells = (name: string) => page.getByRole("row", { name }).getByRole("cell");
  await expect(cells("stamp")).toHaveText(["2", "100%", /\ss/, "50% 1 of 2"]);
  await expect(cells("critic")).toHaveText(["2", "50%", /\ss/, "0% 0 of 1"]);
  await page.getByText("The charts as a table").click();
  await expect(page.getByRole("table", { name: "Days" }).getByRole("cell")).toHaveText([
    "1",
    "0",
    "0",
    "1",
    /\ss/,
    /\ss/,
    "50%",
  ]);
  await expectAccessible(page);

  await page.getByLabel("Workflow").selectOption("Two of three");
  await board.button("Show").click();
  await page.reload();
  await expect(page.getByRole("main")).toContainText("No task ended in this period.");
  await expect(page.getByLabel("Workflow")).toHaveValue("two-of-three");
});

test("the audit log tells each action in a sentence", async ({ board, page, quorate }) => {
  await quorate.addAgent("ada", "reviewer");
  const { id } = await quorate.addKey("user", "uma");
  await quorate.call("DELETE", `/keys/${id}`);
  await quorate.call("PUT", "/people/uma", { logins: { github: "u" }, disabled: true });
  for (const members of [["ben"], ["bea", "bo"]]) await quorate.call("PUT", "/groups/backend", { members });
  await quorate.call("DELETE", "/groups/backend");
  await quorate.create({ id: "t", title: "Add retries", step_id: "review", reviewers: [{ user_id: "admin" }] });
  await quorate.call("DELETE", "/tasks/t/seats/reviewer/admin");
  await quorate.push("{id: office-default, name: Office, steps: [{id: review, name: Check}, {id: done, name: Out}]}");
  await quorate.create({ id: "gone", title: "A mistake" });
  await quorate.call("DELETE", "/tasks/gone");
  await quorate.call("POST", "/tasks/t/move", { step_id: "done", reason: "The outage cannot wait." });
  await quorate.call("POST", "/workflows/office-default/migrate");
  await quorate.call("DELETE", "/agents/ada");
  await awaitEnds(quorate, 1);

  await board.open("reports/audit?actor=admin");
  await expect(page.locator(".log p")).toContainText([
    "admin added the agent ada (reviewer)",
    `admin created a key for uma (user, ${id})`,
    `admin revoked a key of uma (user, ${id})`,
    "admin saved the person uma (disabled, u at github)",
    "admin added ben to the group backend",
    "admin added bea and bo to and removed ben from the group backend",
    "admin deleted the group backend",
    "admin removed the seat of admin from task t",
    "admin pushed version 2 of Office",
    "admin deleted the task “A mistake”",
    "admin migrated task t to version 2 of Office",
    "admin deleted the agent ada and its 1 key",
  ]);
  await expect(board.record("overrode")).toContainText(/moved task t from Review to Done\s*The outage cannot wait/);
  await expectAccessible(page);
  await board.record("was released on an override by admin").getByRole("link", { name: "Add retries" }).click();
  await expect(page.getByRole("heading", { name: "Add retries" })).toBeVisible();
});

test("the audit log is paged, and narrowed by action, actor and period", async ({ board, page, quorate }) => {
  const { key } = await quorate.addKey("admin", "ada");
  for (let n = 1; n <= 51; n++) await quorate.call("PUT", `/people/person-${n}`, {});
  await quorate.call("PUT", "/people/hers", {}, key);
  await board.open("reports/audit");
  const lines = page.locator(".log p");

  await page.getByLabel("Action").selectOption("Person changed");
  await board.button("Show").click();
  await expect(lines.first()).toContainText("person-1 ");
  await expect(lines).toHaveCount(50);
  await board.button("Show later entries").click();
  await expect(lines).toHaveCount(52);
  await expect(board.button("Show later entries")).toBeHidden();

  await page.getByLabel("Actor").fill("ada");
  await board.button("Show").click();
  await expect(lines).toHaveText(["ada saved the person hers (enabled)"]);
  await page.getByLabel("To", { exact: true }).fill("2020-01-31");
  await board.button("Show").click();
  await expect(page.getByRole("alert")).toContainText("is before");
  await page.getByLabel("From").fill("2020-01-01");
  await board.button("Show").click();
  await expect(page.getByRole("main")).toContainText("Nothing in this period matches.");
});
