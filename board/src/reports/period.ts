const dayMs = 86_400_000;

/** Dates are in UTC, as the API takes them, and both are part of the period. */
export interface Period {
  since: string;
  until: string;
}

export const daysAgo = (days: number) => new Date(Date.now() - days * dayMs).toISOString().slice(0, 10);

export const daysBetween = (first: string, last: string) => (Date.parse(last) - Date.parse(first)) / dayMs;

const inUTC = (options: Intl.DateTimeFormatOptions) => {
  // Made at first use, or it would slow the start of every page.
  let format: Intl.DateTimeFormat | undefined;
  return (at: string) =>
    (format ??= new Intl.DateTimeFormat(undefined, { ...options, timeZone: "UTC" })).format(new Date(at));
};

export const dayName = inUTC({ dateStyle: "medium" });
export const timeOfDay = inUTC({ timeStyle: "medium", hourCycle: "h23" });
