import { useState } from "preact/hooks";
import { about, api, ok } from "../api/client";
import { listWorkflows, migrate } from "../api/lists";
import type { WorkflowVersion } from "../api/types";
import { useLive } from "../lib/live";
import { links } from "../lib/route";
import { count } from "../lib/words";
import { useMe } from "../session/me";
import { ActionButton } from "../ui/ActionButton";
import { FormDialog, Opens } from "../ui/Dialog";
import { Loaded, Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { WorkflowEditor } from "./WorkflowEditor";

type Migration = Awaited<ReturnType<typeof migrate>>;

export function Workflows() {
  const me = useMe();
  const live = useLive(listWorkflows);
  const [migration, setMigration] = useState<Migration>();
  const [opened, setOpened] = useState<{ source: string }>();

  const open = async (id: string) =>
    setOpened({ source: await ok(api.GET("/workflows/{id}/source", { params: about(id), parseAs: "text" })) });

  const confirmMigration = ({ id, name }: WorkflowVersion) => (
    <FormDialog title={`Migrate the tasks of ${name}?`} submit="Migrate" action={() => migrate(id).then(setMigration)}>
      <p>
        Each keeps its step, seats and verdicts, and is judged by the latest version's gates, which may move it at once.
      </p>
    </FormDialog>
  );

  return (
    <>
      <Panel title="Workflows" bare>
        <p class="muted">A task keeps the version that it started on, until it is migrated.</p>
        <Loaded live={live}>
          {(workflows) => (
            <ul class="panel records">
              {workflows.map((workflow) => (
                <li key={workflow.id}>
                  <a href={links.board(workflow.id)}>{workflow.name}</a>
                  <span class="facts grow">
                    <code>{workflow.id}</code> <span>Version {workflow.version}</span>
                  </span>
                  {me.isAdmin && (
                    <ActionButton class="link" label={`Edit ${workflow.name}`} action={() => open(workflow.id)}>
                      Edit
                    </ActionButton>
                  )}
                  {me.isAdmin && workflow.version > 1 && (
                    <Opens class="link" label={`Migrate tasks of ${workflow.name}`} dialog={confirmMigration(workflow)}>
                      Migrate tasks
                    </Opens>
                  )}
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        {migration && <MigrationReport pages={migration} />}
      </Panel>
      {me.isAdmin && <WorkflowEditor opened={opened} />}
    </>
  );
}

function MigrationReport({ pages }: { pages: Migration }) {
  const leftBehind = pages.flatMap((page) => page.left_behind);
  return (
    <Notice tone={leftBehind.length > 0 ? "attention" : "approved"} role="status">
      <p>Migrated {count(pages.flatMap((page) => page.migrated).length, "task")}.</p>
      {pages
        .flatMap((page) => page.moved)
        .map(({ task_id, to, outcome }) => (
          <p key={task_id}>
            <a href={links.task(task_id)}>{task_id}</a> {outcome ? `has ended as ${outcome}` : `moved to “${to}”`}.
          </p>
        ))}
      {leftBehind.map(({ task_id, step_id }) => (
        <p key={task_id}>
          <a href={links.task(task_id)}>{task_id}</a> stays behind: the latest version has no step “{step_id}”.
        </p>
      ))}
    </Notice>
  );
}
