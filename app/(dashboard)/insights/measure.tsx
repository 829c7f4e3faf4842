import type { ReactNode } from "react";

interface Props {
  title: string;
  definition: string;
  columns: string[];
  /** The first cell names the row. */
  rows: (string | number)[][];
  children: ReactNode;
}

export function Measure({ title, definition, columns, rows, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="panel min-w-0 space-y-4 p-4">
      <header className="space-y-1">
        <h2 className="font-semibold">{title}</h2>
        <p className="text-xs/4.5 text-muted">{definition}</p>
      </header>
      {children}
      {rows.length === 0 ? (
        <p className="text-muted">Nothing to count yet.</p>
      ) : (
        <table
          aria-label={title}
          className="w-full text-right text-xs tabular-nums [&_:is(th,td)]:py-1.5 [&_th:first-child]:text-left"
        >
          <thead className="text-muted">
            <tr>
              {columns.map((column) => (
                <th key={column} scope="col" className="font-medium not-first:pl-3">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([name, ...cells]) => (
              <tr key={[name, ...cells].join()} className="border-t">
                <th scope="row" className="font-normal wrap-anywhere">
                  {name}
                </th>
                {[...cells.entries()].map(([at, cell]) => (
                  <td key={at} className="pl-3 whitespace-nowrap">
                    {cell.toLocaleString("en")}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
