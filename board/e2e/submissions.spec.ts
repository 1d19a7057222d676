import { expect, test } from "./support/test.ts";

test.beforeEach(async ({ quorate }) => {
  await quorate.addAgent("critic", "reviewer");
  await quorate.addAgent("lead", "approver");
});

test("a person edits, submits, is rejected, submits again, and sees what was released", async ({
  board,
  page,
  quorate,
}) => {
  await quorate.create({ id: "t", title: "Add retires", step_id: "backlog" });
  await board.open("tasks/t", (await quorate.addKey("user", "uma")).key);
  await board.button("Edit").click();
  await page.getByLabel("Title").fill("Add retries");
  await board.submit("Save");
  await board.line("uma edited the title").locator("summary").click();
  await expect(board.line("uma edited the title").getByRole("definition")).toHaveText(["Add retires", "Add retries"]);

  await board.button("Submit").click();
  await page.getByLabel("Revision").fill("aaa111");
  await board.submit("Submit");
  await quorate.vote("critic", "t", "rejected");
  await expect(page.locator(".task-head")).toContainText("First submission, rejected");

  await board.button("Submit new work").click();
  await board.dialog().getByRole("button", { name: "Submit" }).click();
  await expect(board.dialog().getByRole("alert")).toContainText("This work has been submitted already");
  await page.getByLabel("Revision").fill("bbb222");
  await board.submit("Submit");
  await expect(board.line("uma brought the second submission (bbb222) for review")).toBeVisible();

  await quorate.vote("critic", "t", "approved");
  await quorate.vote("lead", "t", "approved");
  const release = /Released.*Revision "bbb222" was released, with the approval of critic and lead/;
  await expect(board.region("Status")).toContainText(release);
  await expect(board.line("Released the second submission (bbb222), approved by critic and lead")).toBeVisible();
  const at = (await quorate.task("t")).release?.at ?? "";
  await expect(board.region("Status").locator("time")).toHaveAttribute("datetime", at);
  await expect(page.getByRole("button", { name: /^(Edit|Cancel task|Wake.*)$/ })).toHaveCount(0);

  await board.go("board/office-default");
  await expect(board.card("Add retries")).toContainText(release);
  await expect(board.card("Add retries")).not.toContainText("Clear");
});

test("a cancelled task says so, with who and why, and a deleted one has no buttons", async ({
  board,
  page,
  quorate,
}) => {
  await quorate.create({ id: "t", title: "Add retries", step_id: "review" });
  await board.open("tasks/t");
  await board.button("Cancel task").click();
  await page.getByLabel("Reason").fill("The gateway retries by itself");
  await board.submit("Cancel the task");
  await expect(board.headline()).toHaveText("Cancelled");
  await expect(board.line("admin cancelled the task")).toContainText("The gateway retries by itself");
  await expect(board.region("Your verdict")).toBeHidden();

  await quorate.call("DELETE", "/tasks/t");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("No such task");
});

test("a new revision does not inherit the changed paths of the last", async ({ board, page, quorate }) => {
  const handoff = { revision: "aaa111", paths: ["docs/retries.md"] };
  await quorate.create({ id: "t", title: "Add retries", step_id: "review", handoff });
  await board.open("tasks/t");
  await expect(board.region("Handoff")).toContainText("1 changed path");
  await board.button("Submit").click();
  await page.getByLabel("Revision").fill("bbb222");
  await board.submit("Submit");
  expect((await quorate.task("t")).handoff).toEqual({ revision: "bbb222" });
});

test("a decider sees what has changed since the submission that they judged", async ({ board, page, quorate }) => {
  const [uma, ben] = [(await quorate.addKey("user", "uma")).key, (await quorate.addKey("user", "ben")).key];
  const reviewers = [{ user_id: "uma" }, { user_id: "ben" }];
  const handoff = { summary: "Added a loop.", revision: "aaa111" };
  await quorate.create({
    id: "t",
    title: "Add retries",
    description: "Try only twice.",
    step_id: "review",
    reviewers,
    handoff,
  });
  await quorate.call("POST", "/tasks/t/request-changes", { comment: "Too few" }, uma);
  await quorate.call("POST", "/tasks/t/submit", { description: "Try three times.", handoff: { revision: "bbb222" } });
  await quorate.call("POST", "/tasks/t/approve", { revision: "bbb222" }, ben);
  await quorate.call("POST", "/tasks/t/submit", { title: "Add <b>safe</b> retries" });

  await board.open("tasks/t", uma);
  const sinceFirst = board.region("Changed since you judged the first submission");
  await expect(sinceFirst.getByRole("term")).toHaveText(["Title", "Description", "Summary", "Revision"]);
  await expect(sinceFirst.getByRole("deletion")).toHaveText(["only twice", "Added a loop.", "aaa111"]);
  await expect(sinceFirst.getByRole("insertion")).toHaveText(["<b>safe</b>", "three times", "bbb222"]);
  await board.button("Approve").click();
  await expect(sinceFirst).toBeHidden();

  await board.open("tasks/t", ben);
  await expect(board.region("Changed since you judged the second submission").getByRole("term")).toHaveText(["Title"]);
  await board.open("tasks/t");
  await expect(board.region("Timeline")).toBeVisible();
  await expect(page.getByText("Changed since you")).toBeHidden();
});
