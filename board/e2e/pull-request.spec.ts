import { writeFileSync } from "node:fs";
import { expectAccessible } from "./support/axe.ts";
import { openPullRequest, prepareForge } from "./support/forge.ts";
import { Quorate } from "./support/server.ts";
import { expect, test as base } from "./support/test.ts";

const test = base.extend({
  quorate: async ({ gitea, stage }, use, info) => {
    writeFileSync(info.outputPath("settings.yaml"), JSON.stringify(await prepareForge(gitea)));
    const quorate = await Quorate.start(stage, "--config", info.outputPath("settings.yaml"));
    await use(quorate);
    await quorate.stop();
  },
});

test("a pull request is shown, judged, and compared with the commit that was judged", async ({
  board,
  gitea,
  page,
  quorate,
}) => {
  test.slow();
  await board.open("tasks?filter=mine");
  const pull = await openPullRequest(gitea, quorate);
  await board.card("Add retries").click();
  const panel = board.region("Pull request");
  await expect(panel.getByRole("link", { name: "acme/shop#1" })).toHaveAttribute("href", pull.url);
  await expect(panel).toContainText(new RegExp(`Ready.*retries into main.*${pull.first.slice(0, 12)}.*1 changed path`));
  await pull.review("stranger");
  await expect(panel).toContainText("Reviews by stranger do not count");

  await board.comment().fill("It needs a test.");
  await board.button("Request changes").click();
  await expect(board.place()).toContainText("Work");
  await board.button("Edit").click();
  await expect(board.dialog().getByRole("textbox"), "the forge has the rest").toHaveAccessibleName(/^Labels/);
  await board.submit("Cancel");

  await page.getByRole("button", { name: /^Decide on Work/ }).click();
  await board.button("Approve").click();
  await expect(board.headline(), "one who rejected it can approve it after all").toHaveText("Released");

  const second = await pull.commit("retry_test.go");
  const changes = board.region("Changed since you judged the first submission");
  await expect(changes.getByRole("deletion")).toHaveText([pull.first.slice(0, 12)]);
  await expect(changes.getByRole("insertion")).toHaveText([second.slice(0, 12)]);
  await expectAccessible(page);
  const address = await changes.getByRole("link", { name: "Compare the commits" }).getAttribute("href");
  const comparison = await (await page.request.get(address ?? "")).text();
  expect(comparison).toContain("retry_test.go");
  expect(comparison).not.toContain("retry.go");

  await board.button("Decide on Review, second submission").click();
  await board.button("Approve").click();
  await expect(board.headline()).toHaveText("Released");
  await expect(pull.merge).toPass();
  await expect(panel).toContainText("Merged");
});
