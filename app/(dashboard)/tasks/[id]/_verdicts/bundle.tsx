"use client";

import { type ReactNode, useState } from "react";
import { api, messageOf } from "@/app/_client/api";
import { Fold } from "@/app/_ui/fold";
import { ErrorNotice } from "@/app/_ui/notice";
import { Output } from "@/app/_ui/output";
import { count } from "@/lib/domain/text";

/** A browser takes seconds to lay out more. */
const MOST_SHOWN = 200_000;

/** Fetched when it is opened, since it holds the whole diff. */
export function Bundle({ path }: { path: string }): ReactNode {
  const [parts, setParts] = useState<Record<string, string>>();
  const [error, setError] = useState<string>();
  const load = (): void => {
    if (parts) return;
    setError(undefined);
    api<Record<string, string>>("GET", path).then(setParts, (failure: unknown) => setError(messageOf(failure)));
  };
  return (
    <Fold summary="What the reviewer saw" onOpen={load}>
      <p className="text-muted">
        These parts and the sealed tree, without the coder's account.{" "}
        <a href={`/api/v1${path}`} target="_blank" rel="noreferrer" className="link">
          Open the exact bundle
        </a>
      </p>
      <ErrorNotice message={error} />
      {!parts && !error && <p className="text-muted">Loading…</p>}
      {Object.entries(parts ?? {}).map(([name, text]) => (
        <Fold
          key={name}
          summary={
            <>
              <span className="font-mono text-xs">{name}</span>{" "}
              <span className="text-xs text-muted">{count(text.length, "character")}</span>
            </>
          }
        >
          <Output text={text.slice(0, MOST_SHOWN)} />
          {text.length > MOST_SHOWN && <p className="text-muted">The rest is in the exact bundle.</p>}
        </Fold>
      ))}
    </Fold>
  );
}
