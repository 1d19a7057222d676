const units = [
  ["d", 86_400],
  ["h", 3_600],
  ["m", 60],
] as const;

export function Time({ at }: { at: string }) {
  const date = new Date(at);
  const seconds = (Date.now() - date.getTime()) / 1000;
  const unit = units.find(([, length]) => seconds >= length);
  // A page's first use of Intl is slow, so the exact time is worded only when it is pointed at.
  const exact = () => date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
  return (
    <time dateTime={at} onPointerEnter={(event) => (event.currentTarget.title = exact())}>
      {unit ? `${Math.floor(seconds / unit[1])}${unit[0]} ago` : "just now"}
    </time>
  );
}
