"use client";

import dynamic from "next/dynamic";
import { type ReactNode, useEffect, useState } from "react";
import { apiText, messageOf } from "@/app/_client/api";
import { ErrorNotice } from "@/app/_ui/notice";
import type { ChangedFile } from "@/lib/domain/evidence/reports";

/** The viewer and its highlighter are most of our JavaScript, so they load when a diff is shown. */
const Viewer = dynamic(() => import("./viewer").then((module) => module.Viewer), { ssr: false, loading: Loading });

export function Patch({ text }: { text: string }): ReactNode {
  return <Viewer text={text} files={[]} />;
}

export function StoredPatch({ path, files }: { path: string; files: ChangedFile[] }): ReactNode {
  const [text, setText] = useState<string>();
  const [error, setError] = useState<string>();
  useEffect(() => void apiText(path).then(setText, (failure) => setError(messageOf(failure))), [path]);
  if (error) return <ErrorNotice message={error} />;
  return text === undefined ? <Loading /> : <Viewer text={text} files={files} download={`/api/v1${path}`} />;
}

function Loading(): ReactNode {
  return <p className="panel p-8 text-center text-muted">Loading the diff…</p>;
}
