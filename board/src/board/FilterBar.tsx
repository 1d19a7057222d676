import { Fragment } from "preact";
import { links } from "../lib/route";
import { capital, plain } from "../lib/words";
import { Icon } from "../ui/Icon";
import { ended, flags, tally, type Filter, type Flagged } from "./filters";

export function FilterBar({ workflowID, active, flagged }: { workflowID: string; active?: Filter; flagged: Flagged }) {
  return (
    <nav class="filters" aria-label="Filters">
      <a href={links.board(workflowID)} aria-current={!active}>
        Open
      </a>
      {[...flags, ended].map(({ id, label, icon }) => {
        const batch = id === "ended" ? undefined : flagged[id];
        return (
          <Fragment key={id}>
            <a
              href={links.board(workflowID, id)}
              aria-current={id === active?.id}
              class={batch?.tasks.length ? id : undefined}
            >
              <Icon name={icon} /> {label} {batch && <b>{tally(batch)}</b>}
            </a>
            {id === active?.id && <Choice workflowID={workflowID} filter={active} />}
          </Fragment>
        );
      })}
    </nav>
  );
}

function Choice({ workflowID, filter: { id, code, choice } }: { workflowID: string; filter: Filter }) {
  if (!choice) return null;
  return (
    <select
      aria-label={choice.name}
      value={code ?? id}
      onChange={(event) => location.assign(links.board(workflowID, event.currentTarget.value))}
    >
      <option value={id}>Any {choice.name.toLowerCase()}</option>
      {choice.codes.map((each) => (
        <option key={each} value={each}>
          {capital(plain(each))}
        </option>
      ))}
    </select>
  );
}
