import { diffWordsWithSpace } from "diff";
import { useMemo } from "preact/hooks";

/** Past this many changed words, a comparison is slow and tells little. */
const maxEditLength = 500;

interface Replacement {
  from: string;
  to: string;
}

/** Splits two texts into what they share and what was replaced. A space between two changes is part of one replacement. */
function compare(from: string, to: string): (string | Replacement)[] {
  const changes = diffWordsWithSpace(from, to, { maxEditLength });
  if (!changes) return [{ from, to }];
  const parts: (string | Replacement)[] = [];
  let open: Replacement | undefined;
  for (const [index, { value, added, removed }] of changes.entries()) {
    if (!added && !removed && !(open && value === " " && index < changes.length - 1)) {
      parts.push(value);
      open = undefined;
      continue;
    }
    if (!open) parts.push((open = { from: "", to: "" }));
    if (!added) open.from += value;
    if (!removed) open.to += value;
  }
  return parts;
}

/** A text with the words that were taken out and put in marked. */
export function Difference({ from, to }: Replacement) {
  const parts = useMemo(() => compare(from, to), [from, to]);
  return <span dir="auto">{parts.map((part) => (typeof part === "string" ? part : <Replaced {...part} />))}</span>;
}

export function Replaced({ from, to }: Replacement) {
  return (
    <span class="replaced">
      {from && <del>{from}</del>}
      {to && <ins>{to}</ins>}
    </span>
  );
}
