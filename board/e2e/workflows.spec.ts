import { expectAccessible } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

const release = (count: number, more = "") => `# Ask ${count} of backend.
id: release
name: Release
steps:
  - {id: w, name: Work}${more}
  - {id: r, name: Peer review, gate: {require: [{groups: [backend], count: ${count}}]}}
  - {id: d, name: Shipped}
`;

test("each version shows who pushed it, and its text", async ({ board, page, quorate }) => {
  const { key } = await quorate.addKey("admin", "ada");
  await quorate.call("POST", "/workflows", release(1), key);
  for (let count = 2; count <= 11; count++) await quorate.push(release(count));
  await board.open("settings/workflows");
  await board.button("Versions of Release").click();
  const versions = board.dialog().locator("summary");
  await expect(versions).toHaveCount(10);
  await expect(versions.first()).toHaveText(/Version 11 pushed by admin (just now|\dm ago)/);
  await board.button("Show earlier versions").click();
  await versions.filter({ hasText: "Version 1 pushed by ada" }).click();
  await expect(page.getByRole("figure", { name: "Text of version 1" }).locator("pre")).toHaveText(release(1));
  await expectAccessible(page);
});

test("a file's draft outlasts a reload and a careless Edit, until it is pushed", async ({ board, page, quorate }) => {
  await quorate.push(release(1));
  await board.open("settings/workflows");
  const editor = page.getByLabel("Workflow file");
  await board.button("Edit Release").click();
  await expect(editor).toHaveValue(release(1));
  await editor.fill(release(2));
  await page.reload();
  await expect(editor).toHaveValue(release(2));

  await board.button("Edit Release").click();
  await board.submit("Keep it");
  await expect(editor).toHaveValue(release(2));
  await board.button("Edit Release").click();
  await board.submit("Discard");
  await expect(editor).toHaveValue(release(1));

  await editor.fill(release(3));
  await board.open("settings/workflows", (await quorate.addKey("admin", "ada")).key);
  await expect(editor).toHaveValue("");
  await board.open("settings/workflows");
  await board.button("Push").click();
  await expect(page.getByRole("status")).toContainText("Release is at version 2");
  await page.reload();
  await expect(editor).toHaveValue("");
});

test("a migration's effect is shown before it is made", async ({ board, page, quorate }) => {
  const { ben } = await quorate.addGroup("backend", "ben", "bea");
  await quorate.push(release(2, "\n  - {id: p, name: Polish}"));
  await quorate.create({ id: "a", title: "Half approved", workflow_id: "release", step_id: "r" });
  await quorate.create({ id: "b", title: "Being polished", workflow_id: "release", step_id: "p" });
  await quorate.call("POST", "/tasks/a/approve", {}, ben);
  await quorate.push(release(3));

  await board.open("settings/workflows");
  await board.button("Migrate tasks of Release").click();
  await expect(board.dialog()).toContainText("This would migrate 1 task to version 2.");
  await quorate.push(release(1));
  await board.button("Migrate").click();
  await expect(page.getByRole("alert")).toContainText("A newer version has just been pushed");
  await expect(board.dialog().getByRole("listitem")).toHaveText([
    "Half approved would move from Peer review to Shipped, and be released.",
    "Being polished would stay behind at Polish, which version 3 lacks.",
  ]);
  await expect(board.dialog()).toContainText("This would migrate 1 task to version 3, and release 1.");
  await expectAccessible(page);
  expect(await quorate.task("a")).toMatchObject({ workflow_version: 1, outcome: "" });

  await board.submit("Migrate");
  await expect(page.getByRole("status")).toContainText("moved from Peer review to Shipped, and was released.");
  expect(await quorate.task("a")).toMatchObject({ workflow_version: 3, outcome: "released" });
});

test("editing one workflow of a file does not undo another's later version unasked", async ({
  board,
  page,
  quorate,
}) => {
  const flow = (name: string, wip_limit: number) => ({
    name,
    steps: [
      { name: "Work", position: 0, wip_limit },
      { name: "Done", position: 1 },
    ],
  });
  const exported = (...workflows: object[]) => JSON.stringify({ version: 1, type: "kandev_workflow", workflows });
  const file = (limit: number) => exported(flow("Release", limit), flow("Hotfix", 9));
  await quorate.push(file(1));
  await quorate.push(exported(flow("Hotfix", 1)));
  await board.open("settings/workflows");
  const editor = page.getByLabel("Workflow file");
  await board.button("Edit Release").click();
  await expect(editor).toHaveValue(file(1));
  await editor.fill(file(2));
  await board.button("Push").click();
  await expect(page.getByRole("status")).toContainText("It would replace version 2 of Hotfix");
  expect(await quorate.call("GET", "/workflows/hotfix")).toMatchObject({ workflow: { version: 2 } });

  await board.button("Push them all").click();
  await expect(page.getByRole("status")).toContainText("Hotfix is at version 3");
});
