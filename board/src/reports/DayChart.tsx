import type { DayReport } from "../api/types";
import { dayName, daysBetween, type Period } from "./period";

export interface Series {
  name: string;
  /** Picks the colour. */
  look: string;
  /** The height of its column. Each series stands in front of those before it. */
  top: (day: DayReport) => number;
}

interface Props {
  days: DayReport[];
  period: Period;
  series: Series[];
  format: (value: number) => string;
  /** What a pointer on a column is told. */
  describe: (day: DayReport) => string;
  /** The top of the scale, which is otherwise the highest column. */
  ceiling?: number;
}

/** A column for each day. It is only a picture of the table of days, which screen readers are given instead. */
export function DayChart({ days, period: { since, until }, series, format, describe, ceiling }: Props) {
  const span = daysBetween(since, until) + 1;
  const width = Math.min(Math.max(0.7, span / 300), span / 12);
  const highest = ceiling ?? Math.max(...days.flatMap((day) => series.map(({ top }) => top(day))));
  return (
    <div class="chart" aria-hidden>
      <div>
        <span>{format(highest)}</span>
        <span class="row">
          {series.length > 1 &&
            series.toReversed().map(({ name, look }) => (
              <span key={name} class={`key ${look}`}>
                {name}
              </span>
            ))}
        </span>
      </div>
      <svg viewBox={`0 0 ${span} 100`} preserveAspectRatio="none">
        {days.map((day) => (
          <g key={day.date}>
            <title>{`${dayName(day.date)}: ${describe(day)}`}</title>
            {series.map(({ look, top }) => {
              const height = (100 * top(day)) / (highest || 1);
              const x = daysBetween(since, day.date) + (1 - width) / 2;
              return <rect key={look} class={look} x={x} y={100 - height} width={width} height={height} />;
            })}
          </g>
        ))}
      </svg>
      <div>
        <span>{dayName(since)}</span>
        <span>{dayName(until)}</span>
      </div>
    </div>
  );
}
