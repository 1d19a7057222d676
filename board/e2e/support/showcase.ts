import { example, type Quorate } from "./server.ts";

const pullRequest = `
id: pull-request
name: Pull request
steps:
  - {id: work, name: Work}
  - id: review
    name: Review
    gate:
      require:
        - {name: Agents, agents: [security]}
        - {name: Backend, groups: [backend], count: 2, escalate: {after: 1d, groups: [leads]}}
        - {name: Legal, groups: [legal], count: 1, when: {paths: ["licenses/**"]}}
        - name: Sign-in
          when: {paths: ["auth/**"]}
          any_of:
            - {name: CTO, people: [cleo]}
            - {name: Two leads, groups: [leads], count: 2}
  - {id: done, name: Done}`;

const rejection = `The retry loop can charge a card **twice**.

- \`charge()\` makes a new idempotency key on each attempt
- No test covers a timeout after the gateway has committed

\`\`\`go
key := uuid.New() // belongs outside the loop
\`\`\``;

/** Fills a server with tasks in every state. "retry" is awaiting, "rotate" is stuck, and "tokens" is at a gate of requirements. */
export async function showcase(quorate: Quorate) {
  for (const id of ["builder", "docs-writer", "security", "architect"]) await quorate.addAgent(id);
  await quorate.addAgent("code-review", "reviewer");
  await quorate.push(example("two-of-three"));

  const me = { user_id: "admin" };
  const add = (id: string, title: string, step_id: string, more: Partial<Parameters<Quorate["create"]>[0]> = {}) =>
    quorate.create({ id, title, step_id, assignee_agent_profile_id: "builder", ...more });
  const docs = { assignee_agent_profile_id: "docs-writer" };

  await add("quota", "Warn before a workspace reaches its quota", "backlog", { assignee_agent_profile_id: "" });
  await add("export", "Export invoices as CSV", "backlog");
  for (const [id, title, revision] of [
    ["cache", "Cache exchange rates for an hour", "5be80d2"],
    ["locale", "Format amounts in the customer's locale", "e07a93f"],
  ] as const) {
    await add(id, title, "review", { approvers: ["architect"], handoff: { revision } });
    await quorate.vote("code-review", id, "approved");
    await quorate.vote("architect", id, "approved");
  }
  await add("soap", "Support the SOAP gateway", "work");
  await quorate.call("POST", "/tasks/soap/cancel", { reason: "Its last customer has moved to REST." });
  await add("pages", "Paginate the audit log", "work");
  await add("changelog", "Draft the changelog for 4.2", "work", docs);
  await add("postgres", "Upgrade to PostgreSQL 17", "work", { assignee_agent_profile_id: "" });
  await add("limits", "Rate-limit the sign-in route", "review", {
    reviewers: ["security", "code-review", "architect"],
  });
  await quorate.vote("security", "limits", "approved");
  await quorate.vote("code-review", "limits", "approved");
  await add("errors", "Document the error codes", "review", docs);
  await quorate.takeTurn("code-review", "errors");
  await add("refunds", "Allow partial refunds", "approval", { approvers: [me] });
  await add("rotate", "Rotate the webhook signing secret", "review", {
    description: "Accept both secrets for a day, then retire the old one.",
  });
  await quorate.vote("code-review", "rotate", "approved", "Both secrets are compared in constant time.");

  await quorate.push(pullRequest);
  const { ben } = await quorate.addGroup("backend", "ben", "bea");
  await quorate.addGroup("leads", "lena", "luis");
  await quorate.addGroup("legal", "cleo");
  await add("tokens", "Expire sign-in tokens after a day", "review", {
    workflow_id: "pull-request",
    labels: ["security", "needs-docs"],
    handoff: { revision: "71d0c4e", paths: ["auth/token.go", "docs/sign-in.md"] },
  });
  await quorate.vote("security", "tokens", "approved");
  await quorate.call("POST", "/tasks/tokens/approve", {}, ben);

  await add("retry", "Retry failed payments with backoff", "work", {
    description: "Retry a declined charge up to **three** times, and never charge twice.",
    reviewers: ["security", me],
  });
  const url = "https://example.com/payments/pull/482";
  await quorate.takeTurn("builder", "retry", { handoff: { summary: "Added a retry loop.", url, revision: "9f2c1ab" } });
  await quorate.call("POST", "/tasks/retry/approve", {});
  await quorate.vote("security", "retry", "rejected", rejection);
  const summary = "One idempotency key now covers every attempt. Added a test for a timeout after the commit.";
  await quorate.takeTurn("builder", "retry", { handoff: { summary, url, revision: "c41d7e0" } });
  await quorate.vote(
    "security",
    "retry",
    "approved",
    "Both faults are fixed:\n\n- `charge()` reuses its key\n- The new test fails on `9f2c1ab`, and passes now",
  );
}
