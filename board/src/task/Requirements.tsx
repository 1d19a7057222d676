import type { Requirement } from "../api/types";
import { capital, listed, namesOf } from "../lib/words";
import { Icon, type IconName } from "../ui/Icon";
import { Meter } from "../ui/Meter";

const icons: Record<Requirement["state"], IconName> = {
  met: "approved",
  pending: "awaiting",
  skipped: "skipped",
  unmeetable: "stuck",
};

/** What a gate needs, as a tree. */
export function Requirements({ label, requirements }: { label: string; requirements: Requirement[] }) {
  return (
    <ul class="requirements" aria-label={label}>
      {requirements.map((requirement, index) => (
        <RequirementRow key={index} requirement={requirement} />
      ))}
    </ul>
  );
}

function RequirementRow({ requirement }: { requirement: Requirement }) {
  const { name, state, received_count, required_count, approved_by, may_approve, why, all_of, any_of } = requirement;
  const parts = all_of ?? any_of;
  const others = namesOf(may_approve).filter((who) => !approved_by.includes(who));
  const applies = state !== "skipped";
  return (
    <li class={state}>
      <Icon name={icons[state]} label={capital(state)} />
      <p>
        <b>{capital(name)}</b> {parts && <small>{any_of ? "any one of these" : "all of these"}</small>}
      </p>
      <span class="row">
        {applies ? `${received_count} of ${required_count}` : "Skipped"} {applies && <Meter of={requirement} />}
      </span>
      <p class="facts">
        {!parts && approved_by.length > 0 && <span>Approved by {listed(approved_by)}</span>}
        {!parts && applies && others.length > 0 && <span>May approve: {listed(others)}</span>}
        <span>{why}</span>
      </p>
      {parts && <Requirements label={`Parts of ${name}`} requirements={parts} />}
    </li>
  );
}
