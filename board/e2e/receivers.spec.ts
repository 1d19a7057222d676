import { expectAccessible } from "./support/axe.ts";
import { startEndpoint } from "./support/endpoint.ts";
import { Quorate } from "./support/server.ts";
import { expect, test as base } from "./support/test.ts";

const test = base.extend<{ endpoint: Awaited<ReturnType<typeof startEndpoint>> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  endpoint: async ({}, use) => {
    const endpoint = await startEndpoint();
    await use(endpoint);
    endpoint.stop();
  },
  quorate: async ({ endpoint, stage }, use) => {
    const quorate = await Quorate.start(stage, "--config", endpoint.settings);
    await use(quorate);
    await quorate.stop();
  },
});

test("a failing receiver shows why, is tested, and gets what was given up", async ({
  board,
  endpoint,
  page,
  quorate,
}) => {
  const expectSoon = (name: string, words: RegExp) =>
    expect(async () => {
      await board.button("Refresh").click();
      await expect(board.record(name)).toContainText(words, { timeout: 500 });
    }).toPass({ timeout: 30_000 });
  await quorate.create({ id: "t", title: "Add retries" });
  await quorate.call("POST", "/tasks/t/cancel", { reason: "Not needed." });
  await board.open("settings/receivers");
  await expectSoon("deploys", /1 waiting, the oldest from.*Last failure.*503/);
  await expectSoon("archive", /1 given up.*Last failure.*410/);
  await expect(page.getByRole("button", { name: "Retry" })).toHaveCount(1);

  await board.button("Send a test: archive").click();
  await expect(page.getByRole("alert")).toContainText(/The test failed.*410/);
  await expectAccessible(page);
  endpoint.statuses.archive = 200;
  await board.button("Send a test: archive").click();
  await expect(page.getByRole("status")).toHaveText("The test went through.");
  await board.button("Retry: archive").click();
  await expect(page.getByRole("status")).toHaveText("1 message will be tried again.");
  await expectSoon("archive", /Nothing waiting\s*Last failure/);
});
