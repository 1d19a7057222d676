import type { Page } from "@playwright/test";
import type { Task } from "../src/api/types";
import { expect, me, test } from "./support/test.ts";

/** Lets the next such request reach the server, and drops its answer. */
const loseAnswer = (page: Page, url: string) =>
  page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });

test("a draft outlasts Escape and a reload, for its author alone", async ({ board, page, quorate }) => {
  await quorate.create({ id: "t", title: "Add retries", step_id: "review", reviewers: [me] });
  await board.open("tasks/t");
  await board.comment().fill("Half a review");
  await board.button("New task").click();
  await page.getByLabel("Title").fill("Half a title");
  await page.keyboard.press("Escape");
  await page.reload();
  await expect(board.comment()).toHaveValue("Half a review");
  await board.button("New task").click();
  await expect(page.getByLabel("Title")).toHaveValue("Half a title");

  await page.goto(`${quorate.url}/#key=${(await quorate.addKey("user", "uma")).key}`);
  await expect(page.getByRole("banner")).toContainText("uma");
  await board.card("Add retries").click();
  await expect(board.comment()).toHaveValue("");
  await board.button("New task").click();
  await expect(page.getByLabel("Title")).toHaveValue("");

  await board.open("tasks/t");
  await expect(board.comment()).toHaveValue("Half a review");
  await board.button("Sign out").click();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

for (const [opener, submit] of [
  ["Edit", "Save"],
  ["Submit", "Submit"],
] as const) {
  test(`the draft of ${opener} stays with its task until it is sent or cancelled`, async ({ board, page, quorate }) => {
    for (const id of ["t", "other"]) await quorate.create({ id, title: `Task ${id}`, step_id: "backlog" });
    const [title, description] = [page.getByLabel("Title"), board.dialog().getByLabel("Description")];
    const reopen = async (id: string) => {
      await board.go(`tasks/${id}`);
      await page.reload();
      await board.button(opener).click();
    };
    await board.open("tasks/t");
    await board.button(opener).click();
    await description.fill("Half a thought");
    await page.keyboard.press("Escape");
    await reopen("other");
    await expect(description).toHaveValue("");

    await quorate.call("PATCH", "/tasks/t", { title: "Renamed meanwhile" });
    await reopen("t");
    await expect(description).toHaveValue("Half a thought");
    await board.submit(submit);
    expect(await quorate.task("t")).toMatchObject({ title: "Renamed meanwhile", description: "Half a thought" });

    await reopen("other");
    await title.fill("A mistake");
    await board.submit("Cancel");
    await reopen("other");
    await expect(title).toHaveValue("Task other");
    expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")))).toEqual([]);
  });
}

test("another try after a lost answer makes no second task", async ({ board, page, quorate }) => {
  await board.open("settings/agents");
  await board.button("New task").click();
  await page.getByLabel("Title").fill("Add retries");
  await loseAnswer(page, "**/office/tasks");
  await board.button("Create task").click();
  await expect(page.getByRole("alert")).toContainText("did not answer");
  await board.submit("Create task");
  await expect(page.getByRole("heading", { name: "Add retries" })).toBeVisible();
  expect((await quorate.call<{ tasks: Task[] }>("GET", "/tasks")).tasks).toHaveLength(1);
  await board.button("New task").click();
  await expect(page.getByLabel("Title")).toHaveValue("");
});

test("a verdict whose answer was lost is found, by another try or by a refresh", async ({ board, page, quorate }) => {
  await quorate.create({ id: "t", title: "Add retries", step_id: "review", reviewers: [me], approvers: [me] });
  await board.open("tasks/t");
  const form = board.region("Your verdict");
  await board.comment().fill("Sound.");
  await board.setHidden(true);
  await loseAnswer(page, "**/approve");
  await board.button("Approve").click();
  await expect(form).toContainText("did not answer");
  await board.button("Approve").click();
  await expect(form).toContainText("Your verdict was counted");
  await board.setHidden(false);

  await board.button("Decide on Approval, first submission").click();
  await board.comment().fill("Not yet.");
  await loseAnswer(page, "**/request-changes");
  await board.button("Request changes").click();
  await expect(form).toContainText("Your verdict was counted");
  await expect(form).not.toContainText("did not answer");
  await expect(board.line("Late")).toHaveCount(0);
});
