import type { Snapshot } from "../src/api/types";
import { expect, test } from "./support/test.ts";

const gate = (requirement: string) =>
  `{id: team, steps: [{id: work}, {id: review, gate: {require: [${requirement}]}}, {id: done}]}`;
const atGate = { id: "t", title: "Add retries", workflow_id: "team", step_id: "review" };

test("each key is shown the server's findings, with exactly its remedies", async ({ board, quorate }) => {
  await quorate.addAgent("critic", "reviewer");
  await quorate.create({ id: "t", title: "Add retries", step_id: "review" });
  await quorate.takeTurn("critic", "t", { outcome: "finished" });

  for (const [role, remedies] of [
    ["admin", ["Wake critic", "Replace critic"]],
    ["user", ["Wake critic"]],
    ["viewer", []],
  ] as const) {
    const { key } = await quorate.addKey(role, `a-${role}`);
    const { findings } = await quorate.call<Snapshot>("GET", "/tasks/t/quorum", undefined, key);
    await board.open("tasks/t", key);
    await expect(board.findings().locator("p")).toContainText(findings.map(({ message }) => message));
    await expect(board.findings().getByRole("button")).toHaveText(remedies);
  }
});

test("a card gives its cause for attention, and the filter narrows to one cause", async ({ board, page, quorate }) => {
  await quorate.create({ title: "Unassigned" });
  await quorate.create({ title: "Misspelt", step_id: "review", reviewers: [{ user_id: "nobody" }] });
  await board.open("board/office-default?filter=attention");
  await expect(page.locator(".card")).toHaveText([
    /Unassigned.*Needs attention.*It has no runner/,
    /Misspelt.*Nobody named nobody has a key/,
  ]);
  await page.getByLabel("Cause").selectOption("Unknown participant");
  await expect(page.locator(".card")).toHaveText([/Misspelt/]);
  await page.reload();
  await expect(page.locator(".card")).toHaveText([/Misspelt/]);
});

test("a person is given a key, and enabled again, from the task that needs them", async ({ board, page, quorate }) => {
  await quorate.create({ id: "t", title: "Add retries", step_id: "review", reviewers: [{ user_id: "nina" }] });
  await board.open("tasks/t");
  await board.button("Create a key for nina").click();
  await board.button("Create key").click();
  const key = await page.getByRole("figure", { name: "New key" }).locator("pre").innerText();
  expect(await quorate.call("GET", "/me", undefined, key)).toMatchObject({ role: "user", subject: "nina" });
  await board.submit("Close");
  await expect(board.findings()).not.toContainText("Nobody named");

  await quorate.call("PUT", "/people/nina", { disabled: true });
  await board.button("Enable nina").click();
  await expect(board.findings()).not.toContainText("disabled");
  await expect(board.headline()).toHaveText("Awaiting · 0 of 1 reviewer");
});

test("a group that is too small gains a member, and keeps those that it has", async ({ board, quorate }) => {
  await quorate.addGroup("backend", "ben");
  await quorate.addKey("user", "bea");
  await quorate.push(gate("{name: Backend, groups: [backend], count: 2}"));
  await quorate.create(atGate);
  await board.open("tasks/t");
  await expect(board.headline()).toHaveText("Stuck");
  await board.button("Add members to backend").click();
  await board.dialog().getByLabel("bea").check();
  await board.submit("Add");
  await expect(board.headline()).toHaveText("Awaiting · 0 of 2 approvals");
});

test("one more seat is one more, even where the only one was cast", async ({ board, page, quorate }) => {
  await quorate.addAgent("critic", "reviewer");
  await quorate.addAgent("expert");
  await quorate.push(`
    id: team
    steps:
      - id: review
        events:
          on_enter: [{type: ensure_participant_seat, config: {role: reviewer}}]
          on_turn_complete:
            - {type: move_to_step, config: {step_id: done, wait_for_quorum: {role: reviewer, threshold: "n_approve:2"}}}
      - id: done`);
  await quorate.create(atGate);
  await board.open("tasks/t");
  await board.button("Seat one more reviewer").click();
  await page.getByLabel("Which agent").selectOption("expert");
  await board.submit("Seat");
  await expect(board.headline()).toHaveText("Awaiting · 0 of 2 reviewers");
});

test("an admin lets a seated author approve", async ({ board, quorate }) => {
  const { key } = await quorate.addKey("user", "uma");
  await quorate.addAgent("critic", "reviewer");
  const task = { id: "t", title: "Mine", step_id: "review", approvers: [{ user_id: "uma" }] };
  await quorate.call("POST", "/tasks", task, key);
  await quorate.vote("critic", "t", "approved");
  await board.open("tasks/t");
  await board.button("Let uma approve all the same").click();
  await board.submit("Allow");
  await expect(board.requirement("Approvers")).toContainText("May approve: uma");
});

test("a failed try shows its cause in the timeline and on the card", async ({ board, quorate }) => {
  await quorate.addAgent("builder");
  await quorate.create({ id: "t", title: "Add retries", assignee_agent_profile_id: "builder" });
  await board.open("tasks/t");
  await quorate.takeTurn("builder", "t", { outcome: "failed", failure: { cause: "exit_code", exit_code: 3 } });
  await expect(board.line("A try of builder failed (exit code 3), and another will follow")).toBeVisible();
  await board.go("tasks");
  await expect(board.card("Add retries").locator(".reason")).toContainText("builder");
});
