import { useState } from "preact/hooks";
import { listWorkflows } from "../api/lists";
import type { WorkflowVersion } from "../api/types";
import { getSource } from "../api/workflows";
import { useLive } from "../lib/live";
import { links } from "../lib/route";
import { useDraft } from "../session/drafts";
import { useMe } from "../session/me";
import { ActionButton } from "../ui/ActionButton";
import { FormDialog, Opens, useShowDialog } from "../ui/Dialog";
import { Loaded } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { EffectNotice, MigrateDialog, type Effect } from "./Migration";
import { Origin, VersionsDialog } from "./Versions";
import { draftName, WorkflowEditor } from "./WorkflowEditor";

export function Workflows() {
  const me = useMe();
  const show = useShowDialog();
  const live = useLive(listWorkflows);
  const draft = useDraft(draftName);
  const [migration, setMigration] = useState<Effect>();
  const [opened, setOpened] = useState<{ source: string }>();

  const edit = async ({ id, name }: WorkflowVersion) => {
    const open = async () => setOpened({ source: await getSource(id) });
    if (!draft.read()) return open();
    show(
      <FormDialog title="Discard your draft?" submit="Discard" dismiss="Keep it" danger action={open}>
        <p>The editor holds text that has not been pushed. The file of {name} would take its place.</p>
      </FormDialog>,
    );
  };

  return (
    <>
      <Panel title="Workflows" bare>
        <p class="muted">A task keeps the version that it started on, until it is migrated.</p>
        <Loaded live={live}>
          {(workflows) => (
            <ul class="panel records">
              {workflows.map((workflow) => (
                <li key={workflow.id}>
                  <a class="name" href={links.board(workflow.id)}>
                    {workflow.name}
                  </a>
                  <span class="row">
                    {me.isAdmin && workflow.version > 1 && (
                      <Opens
                        class="link"
                        label={`Migrate tasks of ${workflow.name}`}
                        dialog={<MigrateDialog workflow={workflow} onDone={setMigration} />}
                      >
                        Migrate tasks
                      </Opens>
                    )}
                    <Opens
                      class="link"
                      label={`Versions of ${workflow.name}`}
                      dialog={<VersionsDialog latest={workflow} />}
                    >
                      Versions
                    </Opens>
                    {me.isAdmin && (
                      <ActionButton class="link" label={`Edit ${workflow.name}`} action={() => edit(workflow)}>
                        Edit
                      </ActionButton>
                    )}
                  </span>
                  <span class="facts below">
                    <code>{workflow.id}</code> <span>version {workflow.version}</span>
                    <Origin of={workflow} />
                  </span>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        {migration && <EffectNotice {...migration} />}
      </Panel>
      {me.isAdmin && <WorkflowEditor opened={opened} />}
    </>
  );
}
