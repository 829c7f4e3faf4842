import type { ReactNode } from "react";
import { ErrorNotice } from "@/app/_ui/notice";

/** Stands in for something that is loading, or that could not be loaded. */
export function Pending({ error }: { error?: string | null }): ReactNode {
  return error ? <ErrorNotice message={error} /> : <p className="p-8 text-center text-muted">Loading…</p>;
}
