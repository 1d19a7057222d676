import { attentionCodeValues } from "../api/schema";
import { links } from "../lib/route";
import { capital, plain } from "../lib/words";
import { Icon } from "../ui/Icon";
import { filters, tally, type Filter, type Flagged } from "./filters";

export function FilterBar({ workflowID, active, flagged }: { workflowID: string; active?: Filter; flagged: Flagged }) {
  return (
    <nav class="filters" aria-label="Filters">
      <a href={links.board(workflowID)} aria-current={!active}>
        Everything
      </a>
      {filters.map(({ id, label, icon }) => (
        <a
          key={id}
          href={links.board(workflowID, id)}
          aria-current={id === active?.id}
          class={flagged[id].tasks.length > 0 ? id : undefined}
        >
          <Icon name={icon} /> {label} <b>{tally(flagged[id])}</b>
        </a>
      ))}
      {active?.id === "attention" && (
        <select
          aria-label="Cause"
          value={active.code ?? active.id}
          onChange={(event) => location.assign(links.board(workflowID, event.currentTarget.value))}
        >
          <option value={active.id}>Any cause</option>
          {attentionCodeValues.map((code) => (
            <option key={code} value={code}>
              {capital(plain(code))}
            </option>
          ))}
        </select>
      )}
    </nav>
  );
}
