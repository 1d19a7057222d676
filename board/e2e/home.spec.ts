import { expect, me, test } from "./support/test.ts";

test("the first page has what waits on me, longest first, and a search finds the rest", async ({
  board,
  page,
  quorate,
}) => {
  await quorate.push("{id: other, name: Other, steps: [{id: work, name: Doing}, {id: done}]}", true);
  for (const title of ["Older", "Newer"]) await quorate.create({ title, step_id: "review", reviewers: [me] });
  await quorate.create({
    title: "Rotate the keys",
    workflow_id: "other",
    description: "See https://example.com/a and main.rs",
  });
  await page.goto(quorate.signInLink);
  await expect(page.locator(".card > a")).toHaveText(["Older", "Newer"]);

  await page.getByRole("searchbox").fill("keys rotate");
  await page.keyboard.press("Enter");
  await expect(page.locator(".card")).toHaveText([/Rotate the keys.*Other · Doing/]);
  await board.card("Rotate the keys").click();
  await expect(board.region("Description").getByRole("link")).toHaveText(["https://example.com/a"]);
});

test("the longest wait is first, however many are newer, and the list follows each change", async ({
  board,
  page,
  quorate,
}) => {
  const { uma } = await quorate.addGroup("backend", "uma");
  await quorate.addGroup("legal", "cleo");
  for (const id of ["backend", "legal"]) {
    const gate = `{require: [{groups: [${id}], count: 1}]}`;
    await quorate.push(`{id: ${id}, steps: [{id: work}, {id: review, gate: ${gate}}, {id: done}]}`);
    await quorate.create({ id, title: `For ${id}`, workflow_id: id, step_id: "review" });
  }
  const forUma = { step_id: "review", reviewers: [{ user_id: "uma" }] };
  await quorate.create({ title: "By name", ...forUma });
  await Promise.all(Array.from({ length: 305 }, () => quorate.create({ title: "Newer", ...forUma })));
  await board.open("", uma);
  const first = page.locator(".card:nth-child(-n + 2) > a");
  await expect(first).toHaveText(["For backend", "By name"]);

  await quorate.call("POST", "/tasks/backend/approve", {}, uma);
  await expect(first).toHaveText(["By name", "Newer"]);
  await quorate.call("PUT", "/groups/legal", { members: ["cleo", "uma"] });
  await expect(first).toHaveText(["For legal", "By name"]);
});

test("tasks leave the lists as they end, and are found by their outcome", async ({ board, page, quorate }) => {
  await quorate.create({ title: "Elsewhere", workflow_id: "" });
  for (const id of ["dropped", "forced", "passed", "open"]) {
    await quorate.create({ id, title: `Task ${id}`, step_id: "approval", approvers: [me] });
  }
  const titles = page.locator(".card > a");
  await board.open("tasks?q=dropped");
  await expect(board.card("Task dropped")).toContainText("Awaiting");
  await quorate.call("POST", "/tasks/dropped/cancel", { reason: "Not needed" });
  await expect(board.card("Task dropped")).toContainText("Cancelled");

  await board.go("tasks");
  await expect(titles).toHaveText(["Task open", "Task passed", "Task forced", "Elsewhere"]);
  await quorate.call("POST", "/tasks/forced/move", { step_id: "done", reason: "It cannot wait" });
  await expect(titles).toHaveText(["Task open", "Task passed", "Elsewhere"]);

  await board.filter("Ended").click();
  await expect(titles).toHaveText(["Task forced", "Task dropped"]);
  await quorate.call("POST", "/tasks/passed/approve", {});
  await expect(page.locator(".card .state")).toHaveText(["Released", "Overridden", "Cancelled"]);
  await page.getByLabel("Outcome").selectOption("Overridden");
  await page.reload();
  await expect(titles).toHaveText(["Task forced"]);

  for (let n = 0; n < 4; n++) await quorate.create({ title: "Later", step_id: "done" });
  await board.go("board/office-default");
  await expect(board.region("Approval").locator(titles)).toHaveText(["Task open"]);
  await expect(board.region("Done").locator(titles)).toHaveCount(5);
  await page.getByRole("link", { name: "All ended tasks" }).click();
  await expect(page.locator(".task-list .card")).toHaveCount(7);
});

test("Back returns to the card that was opened, beyond the first page", async ({ board, page, quorate }) => {
  await quorate.create({ title: "The oldest" });
  for (let n = 0; n < 31; n++) await quorate.create({ title: `Task ${n}` });
  await board.open("tasks");
  await board.button("Show more").click();
  await board.card("The oldest").click();
  await expect(board.region("Timeline")).toBeVisible();
  await page.goBack();
  await expect(board.card("The oldest")).toBeInViewport();
});
