import type { Locator, Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { showcase } from "./support/showcase.ts";
import { expect, test } from "./support/test.ts";

const looks = [
  { name: "light, at desk width", colorScheme: "light", viewport: { width: 1360, height: 900 } },
  { name: "dark, at phone width", colorScheme: "dark", viewport: { width: 360, height: 740 } },
] as const;

for (const { name, colorScheme, viewport } of looks) {
  test.describe(name, () => {
    test.use({ colorScheme, viewport });

    test("axe finds no fault, and no page is wider than the screen", async ({ board, page, quorate }) => {
      const audit = async (ready: Locator) => {
        await expect(ready).toBeVisible();
        await expectAccessible(page);
      };

      await board.go("");
      await audit(board.button("Sign in"));
      await board.open("");
      await audit(board.button("Create the first task"));
      await showcase(quorate);
      for (const [route, ready] of [
        ["board/office-default", board.region("Approval").locator(".stuck")],
        ["tasks", page.locator(".task-list .stuck")],
        ["tasks/retry", board.region("Timeline").or(page.locator(".changes")).nth(1)],
        ["tasks/rotate", page.getByText("slate_empty")],
        ["tasks/errors", board.findings().locator(".flag")],
        ["tasks/tokens", board.region("Timeline")],
        ["tasks/cache", board.region("Timeline")],
        ["tasks?filter=no_verdict", page.getByLabel("Cause")],
        ["tasks?filter=ended", page.getByLabel("Outcome")],
        ["reports/overview", board.region("Reviewers")],
        ["reports/audit", page.locator(".log").first()],
        ["settings/people", board.button("Edit cleo")],
        ["settings/groups", board.button("Edit backend")],
        ["settings/keys", board.region("Keys").locator(".records")],
        ["settings/workflows", page.getByText("two-of-three")],
        ["settings/connect", board.button("Claim a run")],
      ] as const) {
        await board.go(route);
        await audit(ready);
      }
      await board.button("New task").click();
      await audit(board.dialog().getByLabel("security").first());

      await board.submit("Cancel");
      await board.go("tasks/retry");
      await board.button("Submit").click();
      await audit(board.dialog().getByLabel("Revision"));

      await board.go("board/office-default?filter=stuck");
      await expect(board.card("Rotate the")).toBeInViewport();
    });
  });
}

test("on a phone with text twice the size, no page is wider than the screen", async ({ board, page, quorate }) => {
  await quorate.create({ id: "a", title: "Add retries", step_id: "approval" });
  await page.setViewportSize({ width: 360, height: 740 });
  await board.open("");
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  for (const [route, ready] of [
    ["tasks/a", board.region("Timeline")],
    ["settings/people", board.button("Edit admin")],
    ["settings/workflows", board.record("office-default")],
    ["reports/audit", page.locator(".log").first()],
  ] as const) {
    await board.go(route);
    await expect(ready).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), route).toBe(360);
  }
});

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (
    let presses = 0;
    presses < 40 && !(await target.evaluate((element) => element === document.activeElement));
    presses++
  ) {
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

test("a stuck task is found, freed and approved by keyboard alone", async ({ board, page, quorate }) => {
  await quorate.create({ title: "Add retries", step_id: "approval" });
  const press = async (target: Locator) => {
    await tabTo(page, target);
    await page.keyboard.press("Enter");
  };

  await board.go("");
  await tabTo(page, page.getByLabel("Key"));
  await page.keyboard.insertText(quorate.adminKey);
  await page.keyboard.press("Enter");
  await press(board.filter("Stuck 1"));
  await press(board.card("Add retries").getByRole("link"));

  await press(board.button("Seat one more approver"));
  await expect(board.dialog()).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(board.dialog()).toHaveCount(0);
  await expect(board.button("Seat one more approver")).toBeFocused();
  await press(board.button("Seat one more approver"));
  await press(page.getByLabel("User id"));
  await expect(board.headline()).toContainText("Awaiting");

  await press(board.button("Approve"));
  await expect(board.place()).toContainText("Done");
});
