import { writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { IssuedKey } from "../src/api/types";
import { Quorate } from "./support/server.ts";
import { expect, test as base } from "./support/test.ts";

const test = base.extend({
  quorate: async ({ gitea, stage }, use, info) => {
    const { client_id, client_secret } = await gitea.call<Record<string, string>>("POST", "/user/applications/oauth2", {
      name: "Quorate",
      confidential_client: true,
      redirect_uris: [`${stage.url}/sign-in/callback`],
    });
    const sign_in = {
      issuer: gitea.url,
      client_id,
      client_secret,
      roles: { user: ["acme"] },
      groups: { backend: "acme:backend" },
    };
    writeFileSync(info.outputPath("settings.yaml"), JSON.stringify({ public_url: stage.url, sign_in }));
    const quorate = await Quorate.start(stage, "--config", info.outputPath("settings.yaml"));
    await use(quorate);
    await quorate.stop();
  },
});

const singleSignOn = "Use single sign-on";

async function signInAtGitea(page: Page, login: string, password: string) {
  await page.getByRole("button", { name: singleSignOn }).click();
  await page.locator("#user_name").fill(login);
  await page.locator("#password").fill(password);
  await page.getByRole("button", { name: "Sign In" }).click();
  await page.getByRole("button", { name: "Authorize Application" }).click();
}

test("a person signs in at Gitea, and votes for their team", async ({ board, gitea, page, quorate, stage }) => {
  test.slow();
  await gitea.addUser("mira");
  await gitea.addUser("stranger");
  await gitea.call("POST", "/orgs", { username: "acme" });
  const team = await gitea.call<{ id: number }>("POST", "/orgs/acme/teams", { name: "Backend", units: ["repo.code"] });
  await gitea.call("PUT", `/teams/${team.id}/members/mira`);
  await quorate.push(
    "{id: w, steps: [{id: work}, {id: review, gate: {require: [{groups: [backend], count: 1}]}}, {id: done}]}",
  );
  await quorate.create({ id: "t", title: "Add retries", workflow_id: "w", step_id: "review" });
  const signIns = async () =>
    (await quorate.call<{ keys: IssuedKey[] }>("GET", "/keys")).keys.filter((key) => key.sign_in);

  await page.goto(`${stage.url}/#sign-in?code=theirs&state=theirs`);
  await expect(page.getByRole("alert")).toContainText("not started in this tab");
  await signInAtGitea(page, "stranger", gitea.password);
  await expect(page.getByRole("alert")).toContainText("no role here");
  await page.context().clearCookies();

  await page.goto(`${stage.url}/#/tasks/t`);
  await signInAtGitea(page, "mira", gitea.password);
  await expect(page.getByRole("heading", { name: "Add retries" })).toBeVisible();
  expect(page.url()).toBe(`${stage.url}/#/tasks/t`);

  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await page.goto(quorate.signInLink);
  expect(await asked).toContain("as admin, in place of mira");
  await page.goto(`${stage.url}/#sign-in?code=theirs&state=theirs`);
  await page.reload();
  await board.card("Add retries").click();

  await board.comment().fill("Typed before the sign-in ended.");
  await quorate.call("DELETE", `/keys/${(await signIns())[0]?.id}`);
  await board.submit(singleSignOn);
  await expect.poll(() => page.context().pages().length).toBe(1);
  await board.button("Approve").click();
  await expect(board.region("Verdicts")).toContainText("Typed before the sign-in ended.");
  expect((await quorate.task("t")).release?.approved_by).toEqual(["mira"]);

  const admin = await page.context().browser()?.newPage();
  await admin?.goto(quorate.signInLink);
  await admin?.getByRole("link", { name: "Settings" }).click();
  await admin?.getByRole("link", { name: "Keys" }).click();
  expect(await admin?.getByRole("listitem").filter({ hasText: "mira" }).innerText()).toMatch(
    /sign-in.*last used.*expires/s,
  );
  await admin?.getByRole("link", { name: "Groups" }).click();
  expect(await admin?.locator(".member").innerText()).toMatch(/mira\s+from sign-in/);
  await admin?.close();

  await board.button("Sign out").click();
  await expect.poll(signIns).toEqual([]);
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
  expect(stage.requests.join("\n")).not.toContain("qk_");
});
