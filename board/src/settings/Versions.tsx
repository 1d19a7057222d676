import { useState } from "preact/hooks";
import type { WorkflowVersion } from "../api/types";
import { getSource, getWorkflow } from "../api/workflows";
import { useLive } from "../lib/live";
import { InfoDialog } from "../ui/Dialog";
import { Disclosure } from "../ui/Disclosure";
import { Loaded } from "../ui/Notice";
import { Snippet } from "../ui/Snippet";
import { Time } from "../ui/Time";

const pageSize = 10;

/** The built-in workflow, and versions from before authors were kept, have none. */
export function Origin({ of: { author, pushed_at } }: { of: WorkflowVersion }) {
  if (!pushed_at) return null;
  return (
    <span>
      pushed by <bdi>{author}</bdi> <Time at={pushed_at} />
    </span>
  );
}

export function VersionsDialog({ latest }: { latest: WorkflowVersion }) {
  const [wanted, setWanted] = useState(pageSize);
  // Versions count from 1, with no gap.
  const numbers = Array.from({ length: Math.min(wanted, latest.version) }, (_, back) => latest.version - back);
  const live = useLive(() => Promise.all(numbers.map((number) => getWorkflow(latest.id, number))), String(wanted));
  return (
    <InfoDialog title={`Versions of ${latest.name}`}>
      <Loaded live={live}>
        {(versions) => (
          <div class="versions">
            {versions.map((each) => (
              <Disclosure
                key={each.version}
                startOpen={latest.version === 1}
                summary={
                  <>
                    <b>Version {each.version}</b>{" "}
                    <small>
                      <Origin of={each} />
                    </small>
                  </>
                }
              >
                <Source {...each} />
              </Disclosure>
            ))}
          </div>
        )}
      </Loaded>
      {wanted < latest.version && (
        <button class="quiet" onClick={() => setWanted(wanted + pageSize)}>
          Show earlier versions
        </button>
      )}
    </InfoDialog>
  );
}

function Source({ id, version }: WorkflowVersion) {
  const live = useLive(() => getSource(id, version));
  return <Loaded live={live}>{(text) => <Snippet label={`Text of version ${version}`} text={text} />}</Loaded>;
}
