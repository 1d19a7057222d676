import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { refreshAll } from "../lib/live";
import { links, useRoute } from "../lib/route";
import { Field, text } from "../ui/Form";
import { daysAgo, type Period } from "./period";

/** Reads a page's query from its address. Unless that says otherwise, the period is the last so many days. */
export function useQuery<Name extends string>(days: number, ...names: Name[]) {
  const { params } = useRoute();
  const others = Object.fromEntries(names.map((name) => [name, params.get(name) || undefined]));
  const period: Period = { since: params.get("since") || daysAgo(days - 1), until: params.get("until") || daysAgo(0) };
  return { ...(others as Partial<Record<Name, string>>), ...period };
}

/** Puts its fields in the address, so that a link keeps them. */
export function QueryForm({
  section,
  period,
  children,
}: {
  section: string;
  period: Period;
  children: ComponentChildren;
}) {
  return (
    <form
      class="query"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        const params = new URLSearchParams([...form.keys()].map((name) => [name, text(form, name).trim()]));
        const address = `${links.reports(section)}?${params}`;
        if (address === location.hash) refreshAll();
        else location.assign(address);
      }}
    >
      <Field label="From" hint="UTC">
        <input key={period.since} type="date" name="since" required defaultValue={period.since} />
      </Field>
      <Field label="To">
        <input key={period.until} type="date" name="until" required defaultValue={period.until} />
      </Field>
      {children}
      <button>Show</button>
    </form>
  );
}

interface ChoiceProps {
  label: string;
  name: string;
  chosen?: string;
  /** Each is a value and its words. */
  options: [string, string][];
}

export function Choice({ label, name, chosen = "", options }: ChoiceProps) {
  const [picked, pick] = useState(chosen);
  useLayoutEffect(() => pick(chosen), [chosen]);
  return (
    <Field label={label}>
      <select name={name} value={picked} onChange={(event) => pick(event.currentTarget.value)}>
        <option value="">Any</option>
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </Field>
  );
}
