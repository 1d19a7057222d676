import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, ApiError, ok } from "../api/client";
import { listWorkflows } from "../api/lists";
import type { Problem, Pushed, WorkflowVersion } from "../api/types";
import { useAction } from "../lib/action";
import { count } from "../lib/words";
import { useDraft, useDraftText } from "../session/drafts";
import { Failure, Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { readText } from "./upload";

const placeholder = `# Paste YAML or JSON, or upload a file. For example:
id: pull-request
steps:
  - id: work
  - id: review
    gate:
      require:
        - {name: Backend, groups: [backend], count: 2}
  - id: done`;

/** Only text that the server lacks is kept as a draft. */
export const draftName = "workflow";

interface PushResult {
  pushed: Pushed;
  dryRun: boolean;
  /** The push waits for the person to agree to all that it replaces. */
  held: boolean;
  before: WorkflowVersion[];
}

const isAmong = (stored: WorkflowVersion[]) => (workflow: WorkflowVersion) =>
  stored.some(({ id, version }) => id === workflow.id && version === workflow.version);

/** `opened` is a stored file that the person has asked to edit. */
export function WorkflowEditor({ opened }: { opened?: { source: string } }) {
  const { run, busy, error } = useAction();
  const { text: source, setText: setSource } = useDraftText(draftName);
  const draft = useDraft(draftName);
  // Faults quote the text that was sent, which may have been edited since.
  const [sent, setSent] = useState("");
  const [result, setResult] = useState<PushResult>();
  const editor = useRef<HTMLTextAreaElement>(null);

  const shown = useRef(opened);
  useLayoutEffect(() => {
    if (!opened || opened === shown.current) return;
    shown.current = opened;
    setSource(opened.source);
    draft.write("");
    editor.current?.focus();
  });

  const send = (dryRun: boolean) =>
    ok(
      api.POST("/workflows", {
        params: { query: { dry_run: dryRun } },
        headers: { "Content-Type": "application/yaml" },
        body: source,
        bodySerializer: (body) => body,
      }),
    );

  const push = (intent: "check" | "push" | "push all") =>
    run(async () => {
      setSent(source);
      setResult(undefined);
      const before = await listWorkflows();
      if (intent !== "push all") {
        const checked = await send(true);
        // A file's other workflows may have had later versions since, which its text would undo.
        const held = intent === "push" && checked.workflows.length > 1 && checked.replaced.length > 0;
        if (intent === "check" || held) {
          setResult({ pushed: checked, dryRun: true, held, before });
          return;
        }
      }
      const pushed = await send(false);
      if (draft.read() === source && !pushed.workflows.every(isAmong(before))) draft.write("");
      setResult({ pushed, dryRun: false, held: false, before });
    });

  const upload = (input: HTMLInputElement) =>
    run(async () => {
      const file = input.files?.[0];
      input.value = "";
      if (!file) return;
      setSource(await readText(file));
    });

  const select = (line: number) => {
    const lines = source.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    const area = editor.current;
    if (!area) return;
    area.focus();
    area.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
    area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
  };

  const problems = error instanceof ApiError ? error.problems : [];
  return (
    <Panel title="Add or update a workflow" bare>
      <textarea
        ref={editor}
        class="source"
        aria-label="Workflow file"
        placeholder={placeholder}
        rows={14}
        spellcheck={false}
        value={source}
        onInput={(event) => setSource(event.currentTarget.value)}
      />
      <div class="buttons">
        <label class="button upload">
          Upload a file
          <input
            class="unseen"
            type="file"
            accept=".yaml,.yml,.json"
            onChange={(event) => upload(event.currentTarget)}
          />
        </label>
        <button aria-disabled={busy} onClick={() => push("check")}>
          Check
        </button>
        <button class="primary" aria-disabled={busy} onClick={() => push("push")}>
          Push
        </button>
      </div>
      {problems.length > 0 ? (
        <Problems problems={problems} source={sent} onSelect={select} />
      ) : (
        <Failure error={error} />
      )}
      {result && source === sent && <Result {...result} onPushAll={() => push("push all")} />}
    </Panel>
  );
}

function Problems({
  problems,
  source,
  onSelect,
}: {
  problems: Problem[];
  source: string;
  onSelect: (line: number) => void;
}) {
  const lines = source.split("\n");
  return (
    <Notice tone="stuck" role="alert">
      <strong>The file has {count(problems.length, "fault")}. Nothing was stored.</strong>
      <ul class="stack">
        {problems.map(({ line, message }, index) => (
          <li key={index}>
            {line && (
              <button class="link line" onClick={() => onSelect(line)}>
                Line {line}
              </button>
            )}{" "}
            {message}
            {line && <pre class="clip">{lines[line - 1]?.trim()}</pre>}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function Result({ pushed, dryRun, held, before, onPushAll }: PushResult & { onPushAll: () => void }) {
  const { workflows, replaced, warnings } = pushed;
  const outcome = (workflow: WorkflowVersion) => {
    const { version } = workflow;
    if (isAmong(before)(workflow)) return `is unchanged, and stays at version ${version}`;
    return dryRun ? `is valid, and would be version ${version}` : `is at version ${version}`;
  };
  return (
    <Notice tone={held || warnings.length > 0 ? "attention" : "approved"} role="status">
      {workflows.map((workflow) => (
        <p key={workflow.id}>
          <strong>
            {workflow.name} {outcome(workflow)}.
          </strong>
        </p>
      ))}
      {workflows.every(isAmong(before)) && <p>A change to comments or layout alone is not stored.</p>}
      {replaced.map(({ id, name, version }) => (
        <p key={id}>
          It {dryRun ? "would replace" : "replaces"} version {version} of {name}, for new tasks.
        </p>
      ))}
      {warnings.map((warning) => (
        <p key={warning}>Warning: {warning}</p>
      ))}
      {held && (
        <>
          <p>
            Nothing was stored. The file holds {count(workflows.length, "workflow")}, and its text would take the place
            of any later version. Take out those that you do not mean to change.
          </p>
          <button onClick={onPushAll}>Push them all</button>
        </>
      )}
    </Notice>
  );
}
