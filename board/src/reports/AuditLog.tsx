import { listAudit } from "../api/lists";
import type { AuditEntry, AuditQuery, Workflow } from "../api/types";
import { getWorkflow } from "../api/workflows";
import { useLive } from "../lib/live";
import { capital, plain } from "../lib/words";
import { useRemembered } from "../session/drafts";
import { Field } from "../ui/Form";
import { Loaded } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { dayName, timeOfDay } from "./period";
import { Choice, QueryForm, useQuery } from "./Query";
import { actions, Sentence } from "./sentences";

const pageSize = 50;

export function AuditLog() {
  const query = useQuery(7, "action", "actor");
  return (
    <>
      <QueryForm section="audit" period={query}>
        <Choice
          label="Action"
          name="action"
          chosen={query.action}
          options={actions.map((action) => [action, capital(plain(action))])}
        />
        <Field label="Actor">
          <input key={query.actor} name="actor" placeholder="Anyone" autocomplete="off" defaultValue={query.actor} />
        </Field>
      </QueryForm>
      <Entries key={JSON.stringify(query)} query={query} />
    </>
  );
}

interface Line {
  entry: AuditEntry;
  workflow?: Workflow;
}

async function byDay(entries: AuditEntry[]) {
  const days = new Map<string, Line[]>();
  // One at a time, so that each version is asked for once.
  for (const entry of entries) {
    const { workflow_id, workflow_version } = entry.details;
    const namesSteps = entry.action === "task_overridden" || entry.action === "task_migrated";
    const workflow =
      namesSteps && workflow_id && workflow_version ? await getWorkflow(workflow_id, workflow_version) : undefined;
    const day = dayName(entry.at);
    days.set(day, [...(days.get(day) ?? []), { entry, workflow }]);
  }
  return [...days];
}

function Entries({ query }: { query: AuditQuery }) {
  const [wanted, setWanted] = useRemembered(`audit ${JSON.stringify(query)}`, pageSize);
  const live = useLive(async () => {
    const { entries, more } = await listAudit(query, wanted);
    return { days: await byDay(entries), more };
  }, String(wanted));
  return (
    <Loaded live={live}>
      {({ days, more }) => (
        <>
          {days.length === 0 && <p class="muted">Nothing in this period matches.</p>}
          {days.map(([day, lines]) => (
            <Panel key={day} title={day} bare>
              <ol class="panel records log">
                {lines.map(({ entry, workflow }, index) => (
                  <li key={index}>
                    <time dateTime={entry.at}>{timeOfDay(entry.at)}</time>
                    <div>
                      <Sentence entry={entry} workflow={workflow} />
                      {entry.details.reason && <blockquote dir="auto">{entry.details.reason}</blockquote>}
                    </div>
                    {entry.key_id && (
                      <small>
                        with key <code>{entry.key_id}</code>
                      </small>
                    )}
                  </li>
                ))}
              </ol>
            </Panel>
          ))}
          {more && (
            <button class="quiet" onClick={() => setWanted(wanted + pageSize)}>
              Show later entries
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}
