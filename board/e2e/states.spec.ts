import type { Session } from "../src/api/types";
import { example } from "./support/server.ts";
import { showcase } from "./support/showcase.ts";
import { expect, test } from "./support/test.ts";

/** A gate whose first guard is healthy, and whose second has the given threshold. */
const gate = (threshold: string) => `
id: gated
name: Gated
steps:
  - id: review
    events:
      on_turn_complete:
        - {type: move_to_step, config: {step_id: work, wait_for_quorum: {role: reviewer, threshold: any_reject}}}
        - {type: move_to_step, config: {step_id: done, wait_for_quorum: {role: reviewer, threshold: "${threshold}"}}}
  - id: work
  - id: done
`;
const gated = { id: "t", title: "Gated task", workflow_id: "gated", reviewers: ["ada"] };

test("AC-25: awaiting shows its count, and stuck looks different and names its reason", async ({
  board,
  page,
  quorate,
}) => {
  await showcase(quorate);
  await board.open("board/office-default");
  const [awaiting, stuck, clear] = [board.card("Retry failed"), board.card("Rotate the"), board.card("Paginate")];
  await expect(awaiting).toContainText("Awaiting · 1 of 2 reviewers");
  await expect(awaiting).toContainText("Waiting on you");
  await expect(stuck).toContainText(/Stuck.*nobody has a deciding seat as approver/);
  await expect(clear).toContainText("Clear");
  const shapes = await Promise.all(
    [awaiting, stuck, clear].map((card) => card.locator(".state path").getAttribute("d")),
  );
  expect(new Set(shapes).size).toBe(3);

  for (const [filter, titles] of [
    ["Stuck 1", [/Rotate/]],
    ["Needs attention 2", [/Upgrade.*It has no runner/, /Document.*code-review ended its turn without a verdict/]],
    ["Waiting on me 2", [/Retry/, /Allow partial/]],
  ] as const) {
    await board.filter(filter).click();
    await expect(page.locator(".card")).toHaveText(titles);
  }

  const look = async () => ({
    wash: await page.locator(".status-head").evaluate((head) => getComputedStyle(head).backgroundColor),
    shape: await page.locator(".status-head > .icon path").getAttribute("d"),
  });
  await awaiting.click();
  await expect(board.headline()).toHaveText("Awaiting · 1 of 2 reviewers");
  await expect(board.region("Status")).not.toContainText(/stuck|fail|error|cannot/i);
  await expect(board.findings().getByRole("listitem")).toHaveText([
    /It moves to Approval when every reviewer approves: 1 of 2/,
    /A rejection by any reviewer, or by any person, sends it to Work/,
  ]);
  const awaitingLook = await look();

  await board.go("tasks/rotate");
  await expect(board.headline()).toHaveText("Stuck");
  await expect(board.region("Status")).not.toContainText("Awaiting");
  const stuckLook = await look();
  expect(stuckLook.wash).not.toBe(awaitingLook.wash);
  expect(stuckLook.shape).not.toBe(awaitingLook.shape);
  await expect(board.region("Status")).toContainText("slate_empty");
  await board.button("Seat one more approver").click();
  await page.getByLabel("Held by").selectOption("A person");
  await board.submit("Seat");
  await expect(board.headline()).toHaveText("Awaiting · 0 of 1 approver");
});

test("AC-61: a stuck guard is not masked by an earlier one that only waits", async ({ board, page, quorate }) => {
  await quorate.addAgent("ada");
  await quorate.addAgent("bob");
  await quorate.push(gate("n_approve:2"));
  await quorate.create(gated);
  await board.open("board/gated");
  await expect(board.card("Gated task")).toContainText(/Stuck.*it needs 2 approvals, and 1 can approve/);

  await board.card("Gated task").click();
  await board.button("Seat one more reviewer").click();
  await page.getByLabel("Which agent").selectOption("bob");
  await board.submit("Seat");
  await expect(board.headline()).toContainText("Awaiting");
});

test("a broken workflow is mended by pushing a new version and migrating", async ({ board, page, quorate }) => {
  await quorate.addAgent("ada");
  await quorate.push(gate("all_aprove"), true);
  await quorate.create(gated);
  await board.open("tasks/t");
  await expect(board.findings()).toContainText('it has the threshold "all_aprove"');

  await page.getByRole("link", { name: "Push a mended workflow" }).click();
  await board.button("Edit Gated").click();
  await expect(page.getByLabel("Workflow file")).toHaveValue(gate("all_aprove"));
  await page.getByLabel("Workflow file").fill(gate("all_approve"));
  await board.button("Push").click();
  await expect(page.getByRole("status")).toContainText("It replaces version 1 of Gated");
  await board.button("Migrate tasks of Gated").click();
  await expect(board.dialog()).toContainText("This would migrate 1 task");
  await board.submit("Migrate");
  await expect(board.region("Workflows")).toContainText("Migrated 1 task to version 2.");
  await board.go("tasks/t");
  await expect(board.headline()).toContainText("Awaiting");
});

test("AC-62: a task with a verdict and no active session is freed by counting again", async ({ board, quorate }) => {
  await quorate.addAgent("ada");
  await quorate.push(gate("all_approve"));
  await quorate.create(gated);
  for (const { id } of (await quorate.call<{ sessions: Session[] }>("GET", "/tasks/t/sessions")).sessions) {
    await quorate.call("PATCH", `/tasks/t/sessions/${id}`, { state: "COMPLETED" });
  }
  await quorate.vote("ada", "t", "approved");

  await board.open("tasks/t");
  await expect(board.headline()).toHaveText("Stuck");
  await expect(board.findings()).toContainText("session_unresolvable");
  await board.button("Act on the verdicts").click();
  await expect(board.place()).toContainText("done");
});

test("tasks at a step that the workflow has lost, or with no workflow, stay in sight", async ({
  board,
  page,
  quorate,
}) => {
  await quorate.push(example("two-of-three"));
  await quorate.create({ title: "Left behind", workflow_id: "two-of-three", step_id: "review" });
  await quorate.create({ title: "Unbound", workflow_id: "" });
  await quorate.push("{id: two-of-three, name: Two of three, steps: [{id: work}, {id: done}]}");

  await board.open("board/two-of-three");
  await expect(board.region("Review")).toContainText("Earlier version");
  await board.card("Left behind").click();
  await expect(board.place()).toContainText("Review");

  await board.go("tasks");
  await expect(board.card("Unbound")).toContainText("No workflow");
  await board.card("Unbound").click();
  await expect(board.findings()).toContainText("It has no workflow");

  await board.go("tasks/missing");
  await expect(page.getByRole("main")).toContainText("No task has the id “missing”");
  await page.getByRole("link", { name: "Back to the board" }).click();
  await expect(board.card("Unbound")).toBeVisible();
});
