import type { Route } from "@playwright/test";
import { expect, test } from "./support/test.ts";

test.beforeEach(async ({ quorate }) => {
  await quorate.addAgent("builder");
  await quorate.addAgent("critic", "reviewer");
  await quorate.addAgent("expert");
  await quorate.create({ id: "t", title: "Add retries", step_id: "review", assignee_agent_profile_id: "builder" });
});

test("seating, replacing and removing take a reason, and the timeline says who and why", async ({ board, page }) => {
  await board.open("tasks/t");
  const seats = board.region("Seats").getByRole("listitem");
  await expect(seats).toHaveText([/critic.*auto-cast/]);

  await board.button("Add a seat").click();
  await page.getByLabel("Which agent").selectOption("expert");
  await page.getByLabel("Reason").fill("It knows payments");
  await board.submit("Seat");
  await expect(seats).toHaveText([/expert/]);
  await expect(board.line("admin replaced critic with expert as reviewer")).toContainText("It knows payments");
  await expect(board.region("Runs at this step").getByRole("listitem")).toHaveText([
    /critic.*Cancelled/,
    /expert.*Queued/,
  ]);
  await expect(board.region("Sessions")).toContainText("Participant seat claimed");

  await board.button("Replace expert as reviewer").click();
  await page.getByLabel("Which agent").selectOption("builder");
  await board.submit("Replace");
  await expect(seats).toHaveText([/builder.*author/]);

  await board.button("Remove builder as reviewer").click();
  await page.getByLabel("Reason").fill("It wrote this");
  await board.submit("Remove");
  await expect(board.line("admin removed builder as reviewer")).toContainText("It wrote this");

  await board.button("Seat one more reviewer").click();
  await page.getByLabel("Which agent").selectOption("critic");
  await page.getByLabel("Reason").fill("Someone must look");
  await board.submit("Seat");
  await expect(board.line("admin seated critic as reviewer")).toContainText("Someone must look");
});

test("a silent agent is woken, and a deleted one is replaced", async ({ board, page, quorate }) => {
  await quorate.takeTurn("critic", "t");
  await board.open("tasks/t");
  await board.button("Wake critic").click();
  await page.getByLabel("Reason").fill("The outage is over");
  await board.submit("Wake");
  await expect(board.line("admin woke critic")).toContainText("The outage is over");
  await expect(board.findings()).not.toContainText("without a verdict");

  await quorate.call("DELETE", "/agents/critic");
  await board.button("Replace critic").click();
  await expect(page.getByRole("button", { name: "Wake critic" })).toHaveCount(0);
  await page.getByLabel("Which agent").selectOption("expert");
  await board.submit("Replace");
  await expect(board.findings()).toContainText("Waiting for expert");
  await expect(board.findings()).not.toContainText("deleted");
});

test("an admin reassigns, and overrides a gate only with a reason", async ({ board, page }) => {
  await board.open("tasks/t");
  await board.button("Reassign").click();
  await page.getByLabel("Assignee").selectOption("expert");
  await page.getByLabel("Reason").fill("Builder is busy");
  await board.submit("Reassign");
  await expect(board.region("Runner")).toContainText("expert");
  await expect(board.line("admin assigned the task to expert")).toContainText("Builder is busy");

  await board.button("Move").click();
  await board.dialog().getByLabel("Step").selectOption("Done");
  await expect(page.getByLabel("Reason")).toHaveAttribute("required");
  await page.getByLabel("Reason").fill("The outage cannot wait");
  await board.submit("Override the gate");
  await expect(board.line("admin overrode the gate")).toContainText("The outage cannot wait");
  await expect(board.headline()).toHaveText("Overridden");
});

test("an override cannot release work that came after its dialog opened", async ({ board, page, quorate }) => {
  await board.open("tasks/t");
  await board.button("Move").click();
  await board.dialog().getByLabel("Step").selectOption("Done");
  await page.getByLabel("Reason").fill("The outage cannot wait");
  await quorate.vote("critic", "t", "rejected");
  await quorate.takeTurn("builder", "t", { handoff: { revision: "unseen" } });
  await expect(page.locator(".task-head")).toContainText("Second submission");

  await board.button("Override the gate").click();
  await expect(board.dialog().getByRole("alert")).toContainText(/Nothing was moved.*Review, second submission/);
  expect(await quorate.task("t")).toMatchObject({ step_id: "review", outcome: "" });
});

test("a task's dialog goes with its page, and a slow answer closes no other dialog", async ({ board, page }) => {
  await board.open("tasks/t");
  await board.button("Move").click();
  await board.go("settings/agents");
  await expect(board.dialog()).toBeHidden();

  const held = new Promise<Route>((hold) => void page.route("**/agents/expert", hold));
  await board.button("Delete expert").click();
  await board.button("Delete").click();
  await board.submit("Cancel");
  await board.button("New task").click();
  await page.getByLabel("Title").fill("Half a th");
  await (await held).continue();
  await expect(page.locator(".records")).not.toContainText("expert");
  await expect(page.getByLabel("Title")).toHaveValue("Half a th");
});

test("a user key names a registered person as reviewer", async ({ board, page, quorate }) => {
  await quorate.addKey("user", "vera");
  await quorate.addKey("viewer", "vic");
  await board.open("", (await quorate.addKey("user", "uma")).key);
  await board.button("New task").click();
  await page.getByLabel("Title").fill("Say hello");
  const reviewers = page.getByRole("group", { name: "Reviewers" });
  await expect(reviewers.locator(".check")).toHaveText(["admin (person)", "vera (person)", "critic"]);
  await reviewers.getByLabel("vera").check();
  await board.submit("Create task");
  await expect(board.region("Seats")).toContainText("vera");
});

test("a user is offered only what a user key may do", async ({ board, page, quorate }) => {
  await board.open("tasks/t", (await quorate.addKey("user", "uma")).key);
  await expect(board.region("Seats").getByRole("button")).toHaveText(["Add a seat"]);
  await board.button("Add a seat").click();
  await expect(page.getByLabel("Role").getByRole("option")).toHaveText(["Watcher", "Collaborator"]);
  await board.submit("Cancel");
  await board.button("Move").click();
  await expect(board.dialog().getByRole("option")).toHaveText(["Choose…", "Backlog", "Work"]);
  await board.submit("Cancel");

  await board.go("settings/agents");
  await expect(board.region("Agents")).toContainText("critic");
  await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
  await expect(page.getByRole("link", { name: "Keys" })).toBeHidden();
});

test("a gate's destination is past the gate, even if the workflow lists it first", async ({ board, quorate }) => {
  await quorate.push(`
    id: shipped-first
    steps:
      - id: shipped
      - id: rework
      - id: review
        is_start_step: true
        events:
          on_turn_complete:
            - {type: move_to_step, config: {step_id: shipped, wait_for_quorum: {role: reviewer, threshold: all_approve}}}
            - {type: move_to_step, config: {step_id: rework, wait_for_quorum: {role: reviewer, threshold: any_reject}}}`);
  await quorate.create({ id: "s", title: "Ship it", workflow_id: "shipped-first" });

  await board.open("tasks/s", (await quorate.addKey("user", "uma")).key);
  await board.button("Move").click();
  await expect(board.dialog().getByRole("option")).toHaveText(["Choose…", "rework"]);

  await board.open("tasks/s");
  await board.button("Move").click();
  await board.dialog().getByLabel("Step").selectOption("shipped");
  await board.dialog().getByLabel("Reason").fill("The outage cannot wait");
  await board.submit("Override the gate");
  await expect(board.region("Timeline")).toContainText("admin overrode the gate");
});

test("a viewer is offered no action", async ({ board, page, quorate }) => {
  await quorate.takeTurn("critic", "t");
  await board.open("tasks/t", (await quorate.addKey("viewer", "vic")).key);
  await expect(board.region("Timeline")).toContainText("critic");
  await expect(page.getByRole("button")).toHaveText(["Sign out"]);
});
