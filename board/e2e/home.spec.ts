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
