"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Hash } from "@/app/_ui/hash";
import { revealName } from "@/app/_ui/invisible";
import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import type { OutputsReport } from "@/lib/domain/evidence/reports";
import { filePath } from "../address";
import { fileSize } from "../amounts";
import { Pending } from "../pending";
import { Picture } from "../picture";
import { loadJson, useLoaded } from "../use-loaded";

export function Outputs({ taskId, report }: { taskId: string; report: EvidenceRef }): ReactNode {
  const { value, error } = useLoaded(report.sha, () => loadJson<OutputsReport>(taskId, report));
  if (!value) return <Pending error={error} />;
  if (value.files.length === 0) return <p className="text-muted">The build made no APK, jar or screenshot.</p>;
  return (
    <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
      {value.files.map(({ path, size, sha }) => {
        const name = revealName(path.slice(path.lastIndexOf("/") + 1));
        const isPicture = /\.(png|jpe?g|webp)$/.test(path);
        return (
          <li key={path} className={`min-w-0 space-y-1 ${isPicture ? "" : "col-span-full"}`}>
            {isPicture && <Picture path={filePath(taskId, sha)} name={`Screenshot ${name}`} />}
            <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
              <a
                href={`/api/v1${filePath(taskId, sha)}`}
                download={name}
                className="link flex items-center gap-1.5 font-medium wrap-anywhere"
              >
                <Download /> {name}
              </a>
              <span className="text-muted">{fileSize(size)}</span>
              <Hash value={sha} label={`hash of ${name}`} />
            </p>
            <p className="font-mono text-xs text-muted wrap-anywhere">{revealName(path)}</p>
          </li>
        );
      })}
    </ul>
  );
}
