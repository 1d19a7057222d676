const units = [
  ["d", 86_400],
  ["h", 3_600],
  ["min", 60],
  ["s", 1],
] as const;

export function duration(seconds: number): string {
  if (seconds < 1) return "<1\u00a0s";
  const [unit, length] = units.find(([, each]) => seconds >= each) ?? units[3];
  const amount = seconds / length;
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))}\u00a0${unit}`;
}

/** Only none is 0%, and only all is 100%. */
export function percent(share: number): string {
  const rounded = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(Math.max(rounded, 1), 99) : rounded}%`;
}
