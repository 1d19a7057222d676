import { showcase } from "./support/showcase.ts";
import { expect, test } from "./support/test.ts";

const team = (gate: string) => `
id: team
steps:
  - id: work
  - {id: review, gate: ${gate}}
  - id: done`;
const atGate = { id: "t", title: "Add retries", workflow_id: "team", step_id: "review" };

test("a gate shows its requirements as a tree, with who approved, who may and why", async ({
  board,
  page,
  quorate,
}) => {
  await showcase(quorate);
  await board.open("board/pull-request");
  await expect(board.region("Review").locator("header")).toContainText("Gate");
  await expect(board.card("Expire")).toContainText("Awaiting · 1 of 3 requirements");
  await expect(board.card("Expire").getByRole("list", { name: "Labels" })).toContainText("needs-docs");

  await board.card("Expire").click();
  await expect(board.requirement("Agents")).toHaveText(/^Met.*1 of 1.*Approved by security/);
  await expect(board.requirement("Backend")).toHaveText(
    /^Pending.*1 of 2.*Approved by ben.*May approve: group backend/,
  );
  await expect(board.requirement("Legal")).toHaveText(/^Skipped.*no changed path matches licenses/);
  await expect(board.requirement("Sign-in")).toContainText(/any one of these.*auth\/token.go matches auth/);
  await expect(page.getByRole("list", { name: "Parts of Sign-in" }).getByRole("listitem")).toHaveText([
    /CTO.*May approve: cleo/,
    /Two leads.*0 of 2/,
  ]);
  await expect(page.getByRole("list", { name: "Workflow" }).getByRole("listitem")).toHaveText([
    "Work",
    /^GateReview\s*back to Work$/,
    "EndDone",
  ]);
});

test("what waits on my group waits on me, until I approve it", async ({ board, quorate }) => {
  const { ben } = await quorate.addGroup("backend", "ben", "bea");
  await quorate.push(team("{require: [{name: Backend, groups: [backend], count: 2}]}"));
  await quorate.create(atGate);

  await board.open("board/team?filter=mine", ben);
  await expect(board.card("Add retries")).toContainText(/0 of 2 approvals.*Waiting on you and group backend/);
  await board.card("Add retries").click();
  await board.button("Approve").click();
  await expect(board.requirement("Backend")).toContainText("Approved by ben");
  await expect(board.button("Approve")).toBeHidden();
  await board.go("board/team?filter=mine");
  await expect(board.filter("Waiting on me 0")).toBeVisible();
});

test("a label brings in a requirement", async ({ board, page, quorate }) => {
  await quorate.addGroup("legal", "cleo");
  await quorate.push(
    team("{require: [{name: Legal, groups: [legal], count: 1, when: {labels: [legal]}}, {name: CTO, people: [cleo]}]}"),
  );
  await quorate.create(atGate);
  await board.open("tasks/t");
  await expect(board.requirement("Legal")).toContainText("Skipped");

  await board.button("Edit").click();
  await expect(board.dialog().getByRole("textbox")).toHaveCount(1);
  await board.dialog().getByLabel("Labels").fill("legal\nlate again");
  await board.submit("Save");
  await expect(board.requirement("Legal")).toContainText("the task was labelled legal");
  await expect(page.getByRole("list", { name: "Labels" }).getByRole("listitem")).toHaveText(["legal", "late again"]);
});

test("the timeline tells of a reminder and an escalation", async ({ board, quorate }) => {
  await quorate.addGroup("backend", "ben");
  await quorate.addGroup("leads", "lena");
  const backend = "{name: Backend, groups: [backend], count: 1, escalate: {after: 1s, groups: [leads]}}";
  await quorate.push(team(`{remind_after: 1s, require: [${backend}]}`));
  await quorate.create(atGate);
  await board.open("tasks/t");
  await expect(board.line("Backend was escalated: group leads may approve too")).toBeVisible();
  await expect(board.line("A reminder came due for group backend")).toBeVisible();
  await expect(board.requirement("Backend")).toContainText("May approve: group backend and group leads");
});
