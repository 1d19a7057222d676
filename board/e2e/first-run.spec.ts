import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { binary } from "./support/build.ts";
import { expect, test } from "./support/test.ts";

test.use({ atRoot: true });

test("a newcomer follows the first page, from the printed link to a finished task", async ({
  board,
  page,
  quorate,
}) => {
  await page.goto(quorate.signInLink);
  await board.button("Add an agent").click();
  await page.getByLabel("Id", { exact: true }).fill("builder");
  await board.button("Add agent").click();
  const command = await board.dialog().getByRole("figure", { name: "Worker command" }).locator("pre").innerText();
  await board.submit("Close");

  await board.button("Create the first task").click();
  await page.getByLabel("Title").fill("Say hello");
  await page.getByRole("group", { name: "Reviewers" }).getByLabel("Me (admin)").check();
  await board.submit("Create task");
  await board.button("Assign an agent").click();
  await page.getByLabel("Assignee").selectOption("builder");
  await board.submit("Reassign");
  await expect(board.region("Status")).toContainText("Waiting for a worker of builder");

  // With exec, the process that is stopped below is the worker itself.
  const filled = command.replace("quorate work", "exec quorate work").replace("YOUR_COMMAND", "true");
  const env = { PATH: `${dirname(binary)}:${process.env.PATH ?? ""}` };
  const worker = spawn("bash", ["-c", filled], { env, stdio: "ignore" });
  const exited = once(worker, "exit");
  try {
    await board.button("Approve").click();
  } finally {
    worker.kill();
    await exited;
  }

  await board.button("Seat one more approver").click();
  await page.getByLabel("Held by").selectOption("A person");
  await board.submit("Seat");
  await board.button("Decide on Approval, first submission").click();
  await board.button("Approve").click();
  await expect(board.headline()).toHaveText("Released");
});
