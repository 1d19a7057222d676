import { expect, me, test } from "./support/test.ts";

test.beforeEach(async ({ quorate }) => {
  await quorate.addAgent("builder");
  await quorate.addAgent("critic", "reviewer");
});

const assigned = { id: "t", title: "Add retries", assignee_agent_profile_id: "builder" };

test("a task advances on approval, returns on rejection, and does not bounce on re-entry", async ({
  board,
  page,
  quorate,
}) => {
  await board.open("");
  await board.button("Create the first task").click();
  await page.getByLabel("Title").fill("Add retries");
  await page.getByLabel("Assignee").selectOption("builder");
  await page.getByRole("group", { name: "Reviewers" }).getByLabel("Me (admin)").check();
  await page.getByRole("group", { name: "Approvers" }).getByLabel("Me (admin)").check();
  await board.submit("Create task");
  await expect(board.headline()).toHaveText("Clear");
  await expect(board.region("Status")).toContainText("Waiting for a worker of builder");
  const id = page.url().split("/").at(-1) ?? "";

  await quorate.takeTurn("builder", id, { handoff: { summary: "First try", revision: "abc123" } });
  await expect(board.region("Handoff")).toContainText("abc123");
  await board.comment().fill("It needs a **test**.");
  await board.button("Request changes").click();
  await expect(board.place()).toContainText("Work");
  await expect(board.region("Verdicts").locator("strong")).toHaveText("test");

  await quorate.takeTurn("builder", id, { handoff: { summary: "Second try" } });
  await expect(board.place()).toContainText("Review");
  await expect(board.headline()).toHaveText("Awaiting · 0 of 1 reviewer");
  await expect(board.region("Verdicts")).toBeHidden();

  // Were the old rejection still counted, this would send the task back.
  await quorate.call("POST", `/tasks/${id}/reevaluate`);
  await board.button("Decide on Review, second submission").click();
  // A second click must not pass the next gate as well.
  await board.button("Approve").dblclick();
  await expect(board.headline()).toHaveText("Awaiting · 0 of 1 approver");
  await board.button("Decide on Approval, second submission").click();
  await board.button("Approve").click();
  await expect(board.place()).toContainText("Done");
  await expect(board.region("Your verdict")).toContainText("was counted, and moved the task");
  await expect(board.region("Timeline").locator("summary b")).toHaveText([
    "Done",
    "Approval, second submission",
    "Review, second submission",
    "Work",
    "Review, first submission",
    "Work",
  ]);
  await expect(page.getByRole("main")).not.toContainText(/round/i);

  await page.getByRole("link", { name: "Office default" }).click();
  await expect(board.region("Done")).toContainText("Add retries");
});

test("a stale page's verdict is not counted, even with the task back at the same step", async ({ board, quorate }) => {
  await quorate.create({ ...assigned, step_id: "review", reviewers: [me] });
  await board.open("tasks/t");
  await expect(board.headline()).toHaveText("Awaiting · 0 of 1 reviewer");
  await board.setHidden(true);
  await quorate.call("POST", "/tasks/t/move", { step_id: "work" });
  await quorate.takeTurn("builder", "t");

  await board.button("Approve").click();
  await expect(board.region("Your verdict").getByRole("alert")).toContainText(
    /Not counted\. .* too late .* submission 2/,
  );
  expect(await quorate.task("t")).toMatchObject({ step_id: "review", round: 3 });
  await board.setHidden(false);
  await expect(board.line("admin approved")).toContainText("Late, not counted");
});

test("a move under a half-typed comment keeps the text and the focus, and takes the buttons away", async ({
  board,
  page,
  quorate,
}) => {
  await quorate.create({ ...assigned, step_id: "review", approvers: [me] });
  await board.open("tasks/t");
  await board.comment().fill("Looks go");
  await quorate.vote("critic", "t", "approved");

  await expect(board.region("Your verdict")).toContainText("The task is now at Approval");
  await page.keyboard.type("od");
  await expect(board.comment()).toHaveValue("Looks good");
  await expect(board.region("Your verdict").getByRole("button")).toHaveText(["Decide on Approval, first submission"]);
});

test("the form offers only the verdicts that would count", async ({ board, quorate }) => {
  const form = board.region("Your verdict");
  await quorate.create({ ...assigned, step_id: "review" });
  await board.open("tasks/t");
  await expect(form).toContainText("This gate is not waiting for your approval");
  await expect(form.getByRole("button")).toHaveText(["Request changes"]);

  await quorate.push(
    `id: no-veto
steps:
  - id: review
    events:
      on_turn_complete:
        - {type: move_to_step, config: {step_id: done, wait_for_quorum: {role: reviewer, threshold: all_approve}}}
  - id: done`,
  );
  const { key } = await quorate.addKey("user", "uma");
  await quorate.create({ id: "n", title: "No veto", workflow_id: "no-veto", reviewers: [{ user_id: "uma" }] });
  await board.go("tasks/n");
  await expect(form).toContainText("No verdict of yours would move this task");
  await expect(form.getByRole("button")).toHaveCount(0);

  await board.open("tasks/n", key);
  await board.comment().fill("It needs a test.");
  await board.button("Request changes").click();
  await expect(form).toContainText("Your verdict was counted");
  await expect(board.findings()).toContainText("With the rejection of uma the gate cannot pass");
});

test("a verdict that was not counted, was superseded or was set aside is marked so", async ({ board, quorate }) => {
  await quorate.create({ ...assigned, step_id: "review", reviewers: ["critic", me] });
  await quorate.call("POST", "/tasks/t/approve", {}, (await quorate.addKey("user", "uma")).key);
  await quorate.vote("critic", "t", "approved", "At first sight.");
  await quorate.vote("critic", "t", "approved", "On a closer look.");
  await board.open("tasks/t");
  const verdicts = board.region("Verdicts").getByRole("article");
  await expect(verdicts).toHaveText([/uma.*Not counted/, /critic\s*approved\s*Review.*On a closer look/]);
  await expect(board.line("uma approved")).toContainText("Not counted");
  await expect(board.line("critic approved")).toHaveText([/approved\s*just now/, /Superseded/]);

  await board.button("Wake critic again").click();
  await expect(board.dialog()).toContainText("This sets aside the approval");
  await board.submit("Wake");
  await expect(verdicts.last()).toContainText("Set aside");
  await expect(board.line("critic approved")).toHaveText([/Set aside/, /Superseded/]);
  await expect(board.line("The verdict of critic was set aside, as admin asked again")).toBeVisible();
});

test("a failed request, and a revoked key, keep what was typed", async ({ board, page, quorate }) => {
  await quorate.create({ ...assigned, step_id: "review" });
  const { id, key } = await quorate.addKey("user", "uma");
  await board.open("tasks/t", key);
  await board.comment().fill("A long and careful review");
  await page.route("**/request-changes", (route) => route.abort(), { times: 1 });
  await board.button("Request changes").click();
  await expect(page.getByRole("alert")).toContainText("Quorate did not answer");

  await quorate.call("DELETE", `/keys/${id}`);
  await board
    .dialog()
    .getByLabel("Key")
    .fill((await quorate.addKey("user", "uma")).key);
  await board.submit("Sign in");
  await board.button("Request changes").click();
  await expect(board.region("Verdicts")).toContainText("A long and careful review");

  await board.button("New task").click();
  await page.getByLabel("Title").fill("x".repeat(1001));
  await board.button("Create task").click();
  await expect(board.dialog().getByRole("alert")).toContainText("limit of 1000 characters");
  await expect(page.getByLabel("Title")).toHaveValue("x".repeat(1001));
});
