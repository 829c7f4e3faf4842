import { Cog, User } from "lucide-react";
import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import { Hash } from "@/app/_ui/hash";
import { Statement } from "@/app/_ui/prose";
import type { HistoryEntry } from "@/lib/queries/history";

export function History({ entries }: { entries: HistoryEntry[] }): ReactNode {
  return (
    <ol className="panel divide-y">
      {entries.map(({ version, hash, at, who, byPerson, did, quote, diffSha, subjectSha, commit }) => (
        <li key={version} className="flex gap-3 px-3 py-2 sm:px-4">
          {byPerson ? <User className="mt-0.5 text-accent" /> : <Cog className="mt-0.5 text-muted" />}
          <div className="min-w-0 flex-1">
            <p className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
              <span>
                <span className={byPerson ? "font-semibold" : ""}>{who}</span> {did}
              </span>
              {Object.entries({ diff: diffSha, subject: subjectSha, commit }).map(
                ([label, value]) =>
                  value && (
                    <span key={label} className="text-xs text-muted">
                      {label} <Hash value={value} label={`${label} SHA`} />
                    </span>
                  ),
              )}
            </p>
            {quote && (
              <p className="text-muted">
                <Statement text={quote} />
              </p>
            )}
          </div>
          <span className="flex items-start gap-3 text-xs/5 text-muted">
            <Ago at={at} />
            <span className="max-sm:hidden">
              event <Hash value={hash} label="hash of this event" />
            </span>
          </span>
        </li>
      ))}
    </ol>
  );
}
