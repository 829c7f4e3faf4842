"use client";

import { ChevronRight, Download } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { Badge } from "@/app/_ui/badge";
import { Hash } from "@/app/_ui/hash";
import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import { evidencePath } from "../address";
import { fileSize } from "../amounts";
import { Pending } from "../pending";

const Rendered = dynamic(() => import("./rendered").then((module) => module.Rendered), { loading: () => <Pending /> });

export function Piece({ taskId, piece }: { taskId: string; piece: EvidenceRef }): ReactNode {
  const [open, setOpen] = useState(false);
  const { name, producer, round, sha, size } = piece;
  const path = evidencePath(taskId, piece);
  return (
    <li>
      <div className="flex items-center gap-2 pr-2">
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex min-w-0 flex-1 gap-2 py-2 pl-3 text-left -outline-offset-2"
        >
          <ChevronRight className={`mt-0.5 text-muted motion-safe:transition-transform ${open ? "rotate-90" : ""}`} />
          <span className="flex flex-wrap items-baseline gap-x-3">
            <span className="w-full font-medium sm:w-44">{name}</span>
            <span className="text-xs text-muted">
              by the {producer} · round {round} <span className="max-sm:hidden">· {fileSize(size)}</span>
            </span>
            {producer === "coder" && <Badge>Unverified claim</Badge>}
          </span>
        </button>
        <Hash value={sha} label={`hash of ${name}`} />
        <a
          href={`/api/v1${path}`}
          download={name}
          aria-label={`Download ${name}`}
          className="p-1.5 text-muted hover:text-ink"
        >
          <Download />
        </a>
      </div>
      {open && <Rendered name={name} path={path} />}
    </li>
  );
}
