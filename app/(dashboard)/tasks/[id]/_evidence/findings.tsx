import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Statement } from "@/app/_ui/prose";
import { type Finding, isBlocking } from "@/lib/domain/review/verdict";

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return (
    <ul className="space-y-2">
      {findings
        .toSorted((one, other) => one.severity.localeCompare(other.severity))
        .map((finding) => {
          const { id, severity, status, title, detail, path, line } = finding;
          return (
            <li key={id} className="flex gap-2">
              <Badge tone={isBlocking(finding) ? "bad" : status === "open" && severity === "P2" ? "warn" : "neutral"}>
                {severity}
              </Badge>
              <div className="min-w-0">
                <Statement text={title} /> {status !== "open" && <Badge tone="good">{status.replace("_", " ")}</Badge>}
                <p className="text-muted">
                  <Statement text={detail} />
                </p>
                <p className="font-mono text-xs/5 text-muted wrap-anywhere">
                  {id}
                  {path && ` · ${path}${line ? `:${line}` : ""}`}
                </p>
              </div>
            </li>
          );
        })}
    </ul>
  );
}
