import { example } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

test("an agent is added, given a key, connected over MCP, and removed", async ({ board, page, quorate, request }) => {
  await board.open("settings/agents");
  await board.button("Add an agent").click();
  await page.getByLabel("Id", { exact: true }).fill("critic");
  await page.getByLabel("Reviewer").check();
  await board.button("Add agent").click();
  const command = await page.getByRole("figure", { name: "Worker command" }).locator("pre").innerText();
  const key = /QUORATE_KEY=(\S+)/.exec(command)?.[1] ?? "";
  await board.submit("Close");
  await quorate.create({ id: "t", title: "Add retries", step_id: "review" });

  await board.go("settings/connect");
  const claim = async () => {
    await page.getByLabel("Agent's key").fill(key);
    await page.getByLabel("Task id").fill("t");
    await board.button("Claim a run").click();
  };
  await claim();
  await page.getByRole("link", { name: "Add retries" }).click();
  await expect(board.region("Timeline")).toBeVisible();
  await page.goBack();
  await board.button("Give the run back").click();
  await claim();
  await expect(page.getByRole("status")).toContainText("act as reviewer on Add retries");
  const snippet = await page.getByRole("figure", { name: "MCP client settings" }).locator("pre").innerText();
  const { url, headers } = (JSON.parse(snippet) as { mcpServers: { quorate: { url: string; headers: object } } })
    .mcpServers.quorate;
  const params = { name: "record_step_decision_kandev", arguments: { decision: "approved", reason: "Sound." } };
  await request.post(url, {
    headers: { ...headers, Accept: "application/json, text/event-stream" },
    data: { jsonrpc: "2.0", id: 1, method: "tools/call", params },
  });
  expect((await quorate.task("t")).step_id).toBe("approval");

  await board.go("settings/keys");
  await board.button("Revoke the key of critic").click();
  await board.submit("Revoke");
  await expect(quorate.call("GET", "/me", undefined, key)).rejects.toThrow("unauthenticated");
  await expect(board.region("Keys")).toContainText("Revoked");
  await board.go("settings/agents");
  await board.button("Delete critic").click();
  await board.submit("Delete");
  await expect(board.region("Agents")).toContainText("No agent is registered");
});

test("a workflow's faults are shown by line, and a sound file is checked, then stored", async ({ board, page }) => {
  const sound = example("two-of-three");
  const faulty = sound.replace("count: 2", "cuont: 2");
  const line = faulty.split("\n").findIndex((text) => text.includes("cuont")) + 1;
  await board.open("settings/workflows");
  const editor = page.getByLabel("Workflow file");
  await editor.fill(faulty);
  await board.button("Push").click();
  await board.button(`Line ${line}`).click();
  const selected = await editor.evaluate((area: HTMLTextAreaElement) =>
    area.value.slice(area.selectionStart, area.selectionEnd),
  );
  expect(selected).toBe(faulty.split("\n")[line - 1]);

  const upload = (buffer: Buffer) =>
    page.getByLabel("Upload a file").setInputFiles({ name: "w.yaml", mimeType: "text/yaml", buffer });
  await upload(Buffer.from("name: Révision", "latin1"));
  await expect(page.getByRole("alert")).toContainText("not UTF-8");
  await upload(Buffer.from("name: Révision"));
  await expect(editor).toHaveValue("name: Révision");
  await upload(Buffer.from(`\uFEFF${sound.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(editor).toHaveValue(sound);
  await board.button("Check").click();
  await expect(page.getByRole("status")).toContainText("Two of three is valid, and would be version 1");
  await expect(board.region("Workflows")).not.toContainText("Two of three");
  await board.button("Push").click();
  await expect(board.region("Workflows")).toContainText("Two of three");
  await board.button("Push").click();
  await expect(page.getByRole("status")).toContainText("Two of three is unchanged");
});

test("a new key is shown until it is revoked", async ({ board, page }) => {
  await board.open("settings/keys");
  await board.button("Create a key").click();
  await page.getByLabel("Subject").fill("uma");
  await page.getByLabel("Role").selectOption("user");
  await board.submit("Create key");
  await expect(page.getByRole("figure", { name: "New key" })).toContainText("qk_");
  await board.button("Revoke the key of uma").click();
  await board.submit("Revoke");
  await expect(page.getByRole("figure", { name: "New key" })).toBeHidden();
});
