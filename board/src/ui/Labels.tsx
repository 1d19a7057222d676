export function Labels({ labels }: { labels: string[] }) {
  if (labels.length === 0) return null;
  return (
    <ul class="labels" aria-label="Labels">
      {labels.map((label) => (
        <li key={label} class="tag clip" dir="auto">
          {label}
        </li>
      ))}
    </ul>
  );
}
