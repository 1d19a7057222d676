import { expect, test } from "./support/test.ts";

test("the printed link signs in, and leaves its secret in no address", async ({ board, page, quorate }) => {
  await page.goto(quorate.signInLink);
  await expect(page.getByRole("heading", { name: "No tasks yet" })).toBeVisible();
  expect(page.url()).toBe(`${quorate.url}/#/`);
  await page.reload();
  await board.button("Sign out").click();
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
  await page.goBack();
  expect(page.url()).toBe("about:blank");
});

test("a task's link survives signing in, and a wrong key is explained", async ({ board, page, quorate }) => {
  await quorate.addAgent("builder");
  await quorate.create({ id: "t", title: "Add retries" });
  await board.go("tasks/t");
  for (const [key, refusal] of [
    ["nonsense", /key/],
    ["“quoted”", /That is not a key/],
    [(await quorate.addKey("agent", "builder")).key, /is an agent's/],
  ] as const) {
    await page.getByLabel("Key").fill(key);
    await board.button("Sign in").click();
    await expect(page.getByRole("alert")).toContainText(refusal);
  }
  await page.getByLabel("Key").fill(quorate.adminKey);
  await board.button("Sign in").click();
  await expect(page.getByRole("heading", { name: "Add retries" })).toBeVisible();
  expect(await page.evaluate(() => localStorage.length), "a typed key lasts only as long as the tab").toBe(0);
});

test("signing out reaches every tab, and a bad link signs nobody out", async ({ board, context, page, quorate }) => {
  await board.open("settings/agents");
  await page.goto(`${quorate.url}/#key=expired`);
  await expect(board.dialog()).toContainText("still signed in as admin");
  await board.submit("Close");

  const other = await context.newPage();
  await other.goto(quorate.url);
  await other.getByRole("button", { name: "Sign out" }).click();
  await expect(board.button("Sign in")).toBeVisible();
});

for (const [place, atRoot, slash] of [
  ["at the root", true, "/"],
  ["behind a stage prefix", false, "/"],
  ["behind a stage prefix with no final slash", false, ""],
] as const) {
  test.describe(place, () => {
    test.use({ atRoot });
    test("the board's addresses lead to its server", async ({ board, page, quorate }) => {
      await quorate.create({ id: "t", title: "Add retries" });
      await page.goto(`${quorate.url}${slash}#key=${quorate.adminKey}`);
      await board.card("Add retries").click();
      await expect(board.region("Timeline")).toContainText("created the task");
      expect(page.url()).toBe(`${quorate.url}${slash}#/tasks/t`);
      await page.getByRole("link", { name: "Settings" }).click();
      await page.getByRole("link", { name: "Connect" }).click();
      await expect(page.getByRole("figure")).toContainText(`${quorate.url}/mcp`);
    });
  });
}
