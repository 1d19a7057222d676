import { expect, me, test } from "./support/test.ts";

test("the board refreshes by itself, keeps the focus on a card that moves, and rests while hidden", async ({
  board,
  page,
  quorate,
}) => {
  await quorate.create({ id: "t", title: "Add retries" });
  await page.clock.install();
  await board.open("board/office-default");
  await board.card("Add retries").getByRole("link").focus();
  await quorate.call("POST", "/tasks/t/move", { step_id: "backlog" });
  await expect(board.region("Backlog").getByRole("link")).toBeFocused();

  await board.setHidden(true);
  // Counted in the page, where a request cannot be reported late.
  const fetches = await page.evaluateHandle(() => {
    const seen = { count: 0 };
    const original = fetch;
    window.fetch = (...request) => {
      seen.count++;
      return original(...request);
    };
    return seen;
  });
  // A load that was under way when the tab was hidden may still make its next request.
  await expect(async () => {
    await fetches.evaluate((seen) => (seen.count = 0));
    await page.clock.runFor(60_000);
    expect(await fetches.jsonValue()).toEqual({ count: 0 });
  }).toPass({ timeout: 5000 });

  await page.route("**/tasks?*", (route) => route.abort());
  await board.setHidden(false);
  await expect(page.getByRole("alert")).toContainText("This may be out of date");
  await expect(board.card("Add retries")).toBeVisible();
  expect((await fetches.jsonValue()).count).toBeGreaterThan(0);
});

for (const [route, changes] of [
  ["board/office-default", "/changes"],
  ["tasks/t", "/tasks/t/changes"],
] as const) {
  test(`${route} reads nothing while nothing changes, and then shows a change`, async ({ board, page, quorate }) => {
    await quorate.create({ id: "t", title: "Add retries", step_id: "backlog" });
    await expect.poll(() => quorate.call("GET", "/tasks?step_id=backlog")).toMatchObject({ tasks: [{ id: "t" }] });
    await page.clock.install();
    await board.open("settings/agents");
    const waiting = page.waitForRequest((request) => request.url().includes(`office${changes}?after=`));
    await board.go(route);
    await waiting;
    await expect(page.locator(".card, .timeline")).toBeVisible();

    const requests = board.recordRequests();
    await page.clock.runFor(4_500);
    expect(requests.filter((request) => !request.startsWith(changes))).toEqual([]);
    await quorate.call("PATCH", "/tasks/t", { title: "Add backoff" });
    await expect(page.getByRole("main")).toContainText("Add backoff");
  });
}

test("a server that does not wait is asked again only when it says", async ({ board, page, quorate }) => {
  await quorate.create({ id: "t", title: "Add retries", step_id: "backlog" });
  let asked = 0;
  // As on Lambda, the answer comes at once, with Retry-After.
  await page.route("**/tasks/t/changes?*", async (route) => {
    const response = await route.fetch({
      url: route
        .request()
        .url()
        .replace(/wait_seconds=\d+/, "wait_seconds=0"),
    });
    asked++;
    await route.fulfill({ response, headers: { ...response.headers(), "Retry-After": "600" } });
  });
  await page.clock.install();
  await board.open("tasks/t");
  await expect(board.region("Timeline")).toBeVisible();
  await quorate.call("PATCH", "/tasks/t", { title: "Add backoff" });

  await page.clock.runFor(300_000);
  await expect(page.getByRole("main")).toContainText("5m ago");
  expect(asked).toBe(1);
  await page.clock.runFor(300_000);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Add backoff");
  expect(asked).toBe(2);
});

test("a server that hangs during a wait is reported before any other request gives up", async ({
  board,
  page,
  quorate,
}) => {
  await quorate.create({ title: "Add retries" });
  await page.clock.install();
  await board.open("board/office-default");
  await expect(board.card("Add retries")).toBeVisible();
  const hung = new Promise((resolve) => {
    void page.route("**/api/**", (route) => route.request().url().includes("/changes") && resolve(route));
  });
  await hung;
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 11_000));
  await expect(page.getByRole("alert")).toContainText("This may be out of date. Quorate did not answer");
  await expect(board.card("Add retries")).toBeVisible();

  await page.unrouteAll();
  await page.clock.resume();
  await page.clock.runFor(30_000);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a long column costs no request for each card, and cannot bury a stuck task", async ({ board, quorate }) => {
  await quorate.create({ title: "Old and stuck", step_id: "review" });
  await Promise.all(
    Array.from({ length: 70 }, (_, n) => quorate.create({ title: `Task ${n}`, step_id: "review", reviewers: [me] })),
  );
  const requests = board.recordRequests();
  await board.open("board/office-default");

  const column = board.region("Review");
  await expect(column.locator("header")).toContainText("30+");
  await expect(column.locator(".card").first()).toContainText("Old and stuck");
  await expect(board.filter("Stuck 1")).toBeVisible();
  await expect(board.filter("Waiting on me 30+")).toBeVisible();
  expect(requests.filter((route) => route.startsWith("/tasks/"))).toEqual([]);
  expect(new Set(requests.filter((route) => !route.startsWith("/changes"))).size).toBeLessThan(20);

  for (const cards of [61, 71]) {
    await board.button("Show more").click();
    await expect(column.locator(".card")).toHaveCount(cards);
  }
  await expect(board.button("Show more")).toBeHidden();
});

test("a long timeline is read from its end, a page at a time, with no line lost or repeated", async ({
  board,
  quorate,
}) => {
  await quorate.create({ id: "t", title: "Add retries", step_id: "backlog" });
  let edits = 0;
  const edit = async (times: number) => {
    for (let n = 0; n < times; n++) await quorate.call("PATCH", "/tasks/t", { title: `Edit ${edits++}` });
  };
  await edit(119);
  const requests = board.recordRequests();
  const reads = () => requests.filter((route) => route.includes("/activity")).length;
  const timeline = board.region("Timeline");
  await board.open("tasks/t");
  await expect(timeline).toContainText("Backlog 100+ events");
  expect(reads()).toBe(1);

  await board.button("Show earlier events").click();
  await expect(timeline).toContainText("120 events");
  await expect(timeline.getByRole("listitem").last()).toContainText("created the task");
  await board.setHidden(true);
  await edit(1);
  await board.setHidden(false);
  await expect(timeline).toContainText("121 events");
  expect(reads()).toBe(3);

  await board.setHidden(true);
  await edit(110);
  await board.setHidden(false);
  await expect(timeline).toContainText("200+ events");
  await board.button("Show earlier events").click();
  await expect(timeline).toContainText("231 events");
});

test("a large panel is folded, with the seat that is awaited and the objection in sight", async ({
  board,
  quorate,
}) => {
  const panel = Array.from({ length: 14 }, (_, n) => `critic-${n + 10}`);
  for (const id of panel) await quorate.addAgent(id);
  await quorate.create({ id: "t", title: "Add retries", step_id: "review", reviewers: [...panel, me] });
  for (const id of panel) await quorate.vote(id, "t", id === panel.at(-1) ? "unsure" : "approved");

  await board.open("tasks/t");
  const verdicts = board.region("Verdicts").getByRole("article");
  await expect(verdicts).toHaveCount(6);
  await expect(verdicts.first()).toContainText("unsure");
  await expect(board.region("Seats").getByRole("listitem").first()).toContainText("admin");
  await board.button("Show all 14 verdicts").click();
  await expect(verdicts).toHaveCount(14);
});
