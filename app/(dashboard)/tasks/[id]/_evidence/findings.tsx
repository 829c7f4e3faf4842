import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Statement } from "@/app/_ui/prose";
import { type Finding, isBlocking } from "@/lib/domain/review/verdict";
import { changesLink } from "./address";

interface Props {
  findings: Finding[];
  /** The address of the page whose diff their lines are in, empty for this one. Without it they are not links. */
  page?: string;
  below?(finding: Finding): ReactNode;
}

export function Findings({ findings, page, below }: Props): ReactNode {
  return (
    <ul className="space-y-3">
      {findings
        .toSorted((one, other) => one.severity.localeCompare(other.severity))
        .map((finding) => {
          const { id, severity, status, title, detail } = finding;
          return (
            <li key={id} aria-label={`Finding ${id}`} className="flex gap-2">
              <Badge tone={isBlocking(finding) ? "bad" : status === "open" && severity === "P2" ? "warn" : "neutral"}>
                {severity}
              </Badge>
              <div className="min-w-0 flex-1">
                <Statement text={title} /> {status !== "open" && <Badge tone="good">{status.replace("_", " ")}</Badge>}
                <p className="text-muted">
                  <Statement text={detail} />
                </p>
                <p className="font-mono text-xs/5 text-muted wrap-anywhere">
                  {id}
                  <Place finding={finding} page={page} />
                </p>
                {below?.(finding)}
              </div>
            </li>
          );
        })}
    </ul>
  );
}

function Place({ finding: { path, line }, page }: { finding: Finding; page?: string }): ReactNode {
  if (!path) return null;
  const place = line ? `${path}:${line}` : path;
  if (page === undefined) return ` · ${place}`;
  return (
    <>
      {" · "}
      <a href={page + changesLink({ path, line })} className="link">
        {place}
      </a>
    </>
  );
}
