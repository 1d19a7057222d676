import type { Gitea } from "./gitea.ts";
import type { Quorate } from "./server.ts";

const repository = "/repos/acme/shop";
const secret = "a-webhook-secret-that-is-long-enough";

/** Makes a repository, and returns the settings by which Quorate gates it. */
export async function prepareForge(gitea: Gitea) {
  await gitea.call("POST", "/orgs", { username: "acme" });
  await gitea.call("POST", "/orgs/acme/repos", { name: "shop", auto_init: true, default_branch: "main" });
  for (const login of ["quorate", "ada", "stranger"]) {
    await gitea.addUser(login);
    await gitea.call("PUT", `${repository}/collaborators/${login}`, { permission: "write" });
  }
  const scopes = ["write:repository", "write:issue", "read:user"];
  const { sha1 } = await gitea.call<{ sha1: string }>(
    "POST",
    "/users/quorate/tokens",
    { name: "q", scopes },
    "quorate",
  );
  const repositories = { "acme/shop": "merge" };
  return {
    forges: [{ name: "git", type: "gitea", url: gitea.url, token: sha1, webhook_secret: secret, repositories }],
  };
}

/** Has ada open a pull request, which waits for the admin. */
export async function openPullRequest(gitea: Gitea, quorate: Quorate) {
  await quorate.push(`
    id: merge
    name: Merge
    steps:
      - {id: work, name: Work}
      - {id: review, name: Review, gate: {require: [{name: Maintainer, people: [admin]}]}}
      - {id: done, name: Done}`);
  await quorate.call("PUT", "/people/ada", { logins: { git: "ada" } });
  const config = { url: `${quorate.url}/hooks/git`, content_type: "json", secret };
  await gitea.call("POST", `${repository}/hooks`, { type: "gitea", active: true, events: ["pull_request"], config });

  const commit = async (file: string, where: object = { branch: "retries" }) => {
    const body = { content: btoa(file), ...where };
    return (await gitea.call<{ commit: { sha: string } }>("POST", `${repository}/contents/${file}`, body, "ada")).commit
      .sha;
  };
  const first = await commit("retry.go", { new_branch: "retries" });
  const pull = { title: "Add retries", body: "Try a declined charge again.", head: "retries", base: "main" };
  const { html_url } = await gitea.call<{ html_url: string }>("POST", `${repository}/pulls`, pull, "ada");
  return {
    url: html_url,
    first,
    commit,
    review: (login: string) => gitea.call("POST", `${repository}/pulls/1/reviews`, { event: "APPROVED" }, login),
    merge: () => gitea.call("POST", `${repository}/pulls/1/merge`, { Do: "merge" }),
  };
}
