import type { Group, Person } from "../src/api/types";
import { expectAccessible } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

test("a person is added, edited, disabled and enabled", async ({ board, page, quorate }) => {
  const stored = async () => (await quorate.call<{ people: Person[] }>("GET", "/people")).people.at(-1);
  await board.open("settings/people");
  await board.button("Add a person").click();
  await page.getByLabel("Id").fill("admin");
  await board.button("Add person").click();
  await expect(page.getByRole("alert")).toContainText("There is a person “admin” already");
  await page.getByLabel("Id").fill("mira");
  await page.getByLabel("Logins").fill("mokafor");
  await board.button("Add person").click();
  await expect(page.getByRole("alert")).toContainText("Write “mokafor” as NAME=LOGIN");
  await expectAccessible(page);
  await page.getByLabel("Logins").fill("github = mokafor\n\ngitea=m=1");
  await board.submit("Add person");
  await expect(board.record("mira")).toContainText("votes on a forge");
  expect((await stored())?.logins).toEqual({ github: "mokafor", gitea: "m=1" });

  await board.button("Edit mira").click();
  await quorate.call("PUT", "/people/mira", { name: "Set meanwhile" });
  await page.getByLabel("Email").fill("mira@example.com");
  await page.getByLabel("Logins").clear();
  await board.submit("Save");
  await expect(board.record("mira")).toContainText("no key to vote with");
  expect(await stored()).toMatchObject({ name: "Set meanwhile", email: "mira@example.com" });

  const { key } = await quorate.addKey("user", "mira");
  await expect(board.button("Disable admin")).toBeHidden();
  await board.button("Disable mira").click();
  await board.submit("Disable");
  await expect(quorate.call("GET", "/me", undefined, key)).rejects.toThrow("unauthenticated");
  await board.button("Enable mira").click();
  await expect(board.button("Disable mira")).toBeVisible();
  expect(await stored()).toMatchObject({ disabled: false, can_vote: true });
});

test("a group is created, changed without undoing another's change, and deleted", async ({ board, page, quorate }) => {
  for (const id of ["ben", "cleo"]) await quorate.addKey("user", id);
  await quorate.call("PUT", "/people/fay", { logins: { github: "fay" } });
  await quorate.addGroup("leads", "lena");
  await board.open("settings/groups");
  await board.button("Create a group").click();
  await page.getByRole("textbox").fill("leads");
  await page.getByLabel("ben").check();
  await board.button("Create group").click();
  await expect(page.getByRole("alert")).toContainText("There is a group “leads” already");
  await page.getByRole("textbox").fill("backend");
  await board.submit("Create group");

  await board.button("Edit backend").click();
  await expectAccessible(page);
  await quorate.call("PUT", "/groups/backend", { members: ["ben", "cleo", "zed"] });
  await page.getByLabel("ben").uncheck();
  await page.getByLabel("fay votes on a forge").check();
  await board.submit("Save");
  await expect(board.record("backend").getByRole("listitem")).toHaveText([
    "cleo",
    "zed not registered",
    "fay votes on a forge",
  ]);

  await board.button("Delete backend").click();
  await board.submit("Delete");
  expect((await quorate.call<{ groups: Group[] }>("GET", "/groups")).groups).toEqual([
    { id: "leads", members: ["lena"] },
  ]);
});

test("a stuck task's group is offered those who vote only on a forge", async ({ board, quorate }) => {
  await quorate.call("PUT", "/people/fay", { logins: { github: "fay" } });
  await quorate.call("PUT", "/people/lee", { name: "No key, and no login" });
  await quorate.push(
    "{id: w, steps: [{id: work}, {id: review, gate: {require: [{groups: [g], count: 1}]}}, {id: done}]}",
  );
  await quorate.create({ id: "t", title: "Add retries", workflow_id: "w", step_id: "review" });
  await board.open("tasks/t");
  await board.button("Add members to g").click();
  await expect(board.dialog().locator(".check")).toHaveText(["admin", "fay votes on a forge"]);
});

for (const [role, reports] of [
  ["viewer", ["Overview", "Audit log"]],
  ["user", []],
] as const) {
  test(`a ${role} is offered only what they may do`, async ({ board, page, quorate }) => {
    const tabs = (name: string) => page.getByRole("navigation", { name }).getByRole("link");
    await quorate.addGroup("backend", "ben");
    await board.open("settings/people", (await quorate.addKey(role, "reader")).key);
    await expect(tabs("Settings")).toHaveText(["Agents", "People", "Groups", "Workflows", "Connect"]);
    for (const [section, buttons] of [
      ["People", []],
      ["Groups", []],
      ["Workflows", ["Versions"]],
    ] as const) {
      await board.go(`settings/${section.toLowerCase()}`);
      await expect(board.region(section).locator(".records")).toBeVisible();
      await expect(page.getByRole("main").getByRole("button")).toHaveText(buttons);
    }
    await board.go("reports/audit");
    await expect(page.getByRole("main")).toContainText(role === "viewer" ? "created a key for ben" : "No task ended");
    await expect(tabs("Reports")).toHaveText(reports);
  });
}
