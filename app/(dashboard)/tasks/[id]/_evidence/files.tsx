import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/app/_ui/button";
import { Hash } from "@/app/_ui/hash";
import type { Task } from "@/lib/domain/task/task";
import { evidencePath } from "./address";

export function Files({ task }: { task: Task }): ReactNode {
  const size = new Intl.NumberFormat("en", { style: "unit", unit: "kilobyte", maximumFractionDigits: 1 });
  return (
    <>
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted">Newest first. Each file is checked against its SHA-256 whenever it is read.</p>
        <a href={`/api/v1/tasks/${task.id}/evidence.zip`} className={buttonClass()}>
          <Download /> Download all
        </a>
      </div>
      <div className="panel overflow-x-auto">
        <table className="w-full text-left whitespace-nowrap [&_:is(th,td)]:px-3 [&_:is(th,td)]:py-1.5">
          <thead className="text-xs text-muted">
            <tr>
              {["Name", "Producer", "Round", "SHA-256", "Size", "Download"].map((heading) => (
                <th key={heading} className="font-semibold last:text-right">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...task.evidence.entries()].toReversed().map(([at, ref]) => {
              const href = `/api/v1${evidencePath(task.id, ref)}`;
              return (
                <tr key={at} className="border-t">
                  <td>
                    <a href={href} target="_blank" rel="noreferrer" className="link">
                      {ref.name}
                    </a>
                  </td>
                  <td>{ref.producer}</td>
                  <td>{ref.round}</td>
                  <td>
                    <Hash value={ref.sha} label={`hash of ${ref.name}`} />
                  </td>
                  <td className="text-muted">{size.format(Math.max(ref.size / 1000, 0.1))}</td>
                  <td>
                    <a
                      href={href}
                      download={ref.name}
                      aria-label={`Download ${ref.name}`}
                      className="ml-auto block w-fit p-1 text-muted hover:text-ink"
                    >
                      <Download />
                    </a>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </>
  );
}
