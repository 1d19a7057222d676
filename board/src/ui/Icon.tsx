const ring = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5";

const paths = {
  logo: "M13.5 8.5a6 6 0 1 1-4-6.2M5 7.5l2.5 2.5L14 3",
  clear: ring,
  approved: `${ring}M5.5 8.2l1.8 1.8l3.2-3.7`,
  rejected: "M6 3L2.5 6.5L6 10M2.5 6.5h7.5a3.3 3.3 0 0 1 0 6.6H7",
  awaiting: `${ring}M8 4.75V8l2.2 1.4`,
  stuck: "M5.4 1.75h5.2l3.65 3.65v5.2l-3.65 3.65H5.4L1.75 10.6V5.4zM5.25 8h5.5",
  attention: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  note: `${ring}M8 7.5V11M8 5v.1`,
  gate: "M8 1.75L14.25 8L8 14.25L1.75 8z",
  overridden: "M3 4l4 4l-4 4M9 4l4 4l-4 4",
  end: "M3 3h10v10H3z",
  archive: "M2 3h12v3H2zM3 6v7h10V6M6.5 8.75h3",
  skipped: `${ring}M3.6 12.4l8.8-8.8`,
  agent: "M3.5 5.5h9a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1M8 5.5v-3M6 9v1M10 9v1",
  user: "M8 2.25a2.75 2.75 0 1 0 0 5.5a2.75 2.75 0 0 0 0-5.5M2.75 13.75c.5-2.5 2.5-3.75 5.25-3.75s4.75 1.25 5.25 3.75",
  close: "M4 4l8 8M12 4l-8 8",
  dot: "M8 7a1 1 0 1 0 0 2a1 1 0 0 0 0-2",
  arrow: "M3 8h10M9 4l4 4l-4 4",
};

export type IconName = keyof typeof paths;

/** Icons only repeat what the words beside them say, unless they are given a label. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" role="img" aria-hidden={!label}>
      {label && <title>{label}</title>}
      <path d={paths[name]} />
    </svg>
  );
}
