import type { ReactNode } from "react";
import { Properties } from "@/app/_ui/prose";
import type { Subject } from "./subject";

export function NamedSubject({ subject, remote }: { subject: Subject; remote?: string }): ReactNode {
  const { taskId, title, repository, branch, diffSha, diffIsEmpty } = subject;
  return (
    <div className="rounded-md bg-sunken p-3">
      <Properties
        rows={{
          Task: (
            <>
              <span className="block font-medium">{title}</span>
              <span className="font-mono text-xs">{taskId}</span>
            </>
          ),
          Remote: remote && <span className="wrap-anywhere">{remote}</span>,
          Branch: branch ? `${branch} of ${repository}` : `None yet, in ${repository}`,
          "Diff SHA": (
            <>
              <span className="font-mono text-xs break-all text-muted">
                <strong className="font-semibold text-ink">{diffSha.slice(0, 10)}</strong>
                {diffSha.slice(10)}
              </span>
              {diffIsEmpty && <span className="block text-xs text-muted">The empty diff: no file is changed.</span>}
            </>
          ),
        }}
      />
    </div>
  );
}
