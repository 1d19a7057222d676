import { expect, test } from "./support/test.ts";

const task = { id: "t", title: "Add retries" };

test("a deleted agent is registered again, and its task goes on", async ({ board, page, quorate }) => {
  await quorate.addAgent("critic");
  await quorate.create({ ...task, step_id: "review", reviewers: ["critic"] });
  await quorate.call("DELETE", "/agents/critic");
  await board.open("tasks/t");
  await board.button("Register critic").click();
  await expect(page.getByLabel("Id", { exact: true })).toHaveValue("critic");
  await board.button("Add agent").click();
  await expect(board.dialog()).toContainText("Copy the key for critic now");
  await board.submit("Close");
  await expect(board.findings()).not.toContainText("deleted");
  await expect(board.headline()).toHaveText("Awaiting · 0 of 1 reviewer");
});

test("a queued run gives the command for a worker, with a key that can claim it", async ({ board, quorate }) => {
  await quorate.addAgent("builder");
  await quorate.create({ ...task, assignee_agent_profile_id: "builder" });
  await board.open("tasks/t");
  await board.button("Start a worker for builder").click();
  await board.button("Create key").click();
  await expect(board.dialog()).toContainText("Copy the key for builder now");
  const command = await board.dialog().getByRole("figure", { name: "Worker command" }).innerText();
  expect(command).toContain(`QUORATE_URL=${quorate.url}\n`);
  await board.submit("Close");

  await quorate.call("POST", "/runs/claim", { task_id: "t" }, /QUORATE_KEY=(\S+)/.exec(command)?.[1] ?? "");
  await expect(board.button("Start a worker for builder")).toBeHidden();
});

test("a resting task is moved on, with the step already chosen", async ({ board, page, quorate }) => {
  await quorate.create({ ...task, step_id: "backlog" });
  await board.open("tasks/t", (await quorate.addKey("user", "uma")).key);
  await board.button("Move to Work").click();
  await expect(page.getByRole("combobox", { name: "Step" })).toHaveValue("work");
  await board.submit("Move");
  await expect(board.place()).toContainText("Work");
});

test("removing a reviewer who gave no verdict lets the others pass the gate", async ({ board, page, quorate }) => {
  for (const id of ["critic", "silent"]) await quorate.addAgent(id);
  await quorate.create({ ...task, step_id: "review", reviewers: ["critic", "silent"] });
  await quorate.vote("critic", "t", "approved");
  await quorate.takeTurn("silent", "t");
  await board.open("tasks/t");
  await board.findings().getByRole("button", { name: "Remove silent" }).click();
  await page.getByLabel("Reason").fill("It never answers");
  await board.submit("Remove");
  await expect(board.place()).toContainText("Approval");
  await expect(board.line("It never answers")).toContainText("silent");
});

test("an author gives up a task that was sent back", async ({ board, page, quorate }) => {
  const { key } = await quorate.addKey("user", "uma");
  await quorate.addAgent("critic", "reviewer");
  await quorate.call("POST", "/tasks", { ...task, step_id: "review" }, key);
  await quorate.vote("critic", "t", "rejected");
  await board.open("tasks/t", key);
  await board.findings().getByRole("button", { name: "Cancel the task" }).click();
  await page.getByLabel("Reason").fill("Not worth it");
  await board.submit("Cancel the task");
  await expect(board.headline()).toHaveText("Cancelled");
});
