import { diffWordsWithSpace } from "diff";
import { useMemo } from "preact/hooks";

/** Past this many changed words, a comparison is slow and tells little. */
const maxEditLength = 500;

/** A text with the words that were taken out and put in marked. */
export function Difference({ from, to }: { from: string; to: string }) {
  const parts = useMemo(
    () =>
      diffWordsWithSpace(from, to, { maxEditLength }) ?? [
        { value: from, removed: true, added: false },
        { value: to, removed: false, added: true },
      ],
    [from, to],
  );
  return (
    <span class="difference" dir="auto">
      {parts.map(({ value, added, removed }) => (added ? <ins>{value}</ins> : removed ? <del>{value}</del> : value))}
    </span>
  );
}
