import type { ComponentChildren } from "preact";

interface Props<Row> {
  label: string;
  rows: Row[];
  /** Each column's cell, by its heading. The first names its row. */
  columns: Record<string, (row: Row) => ComponentChildren>;
}

export function Table<Row>({ label, rows, columns }: Props<Row>) {
  const [first, ...rest] = Object.values(columns);
  return (
    // It scrolls on a phone, and so must take the keyboard.
    <div class="figures" tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <th scope="row">{first?.(row)}</th>
              {rest.map((cell, column) => (
                <td key={column}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
