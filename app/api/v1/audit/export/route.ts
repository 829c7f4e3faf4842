import { Readable } from "node:stream";
import { handler } from "@/app/api/_http/handler";
import { parseInput } from "@/lib/domain/reasons";
import { exportAudit, exportQuerySchema } from "@/lib/queries/audit/export";
import { requireAuditor } from "../require-auditor";

const TYPES = { csv: "text/csv", json: "application/json" };

export const GET = handler(async ({ caller, query }) => {
  requireAuditor(caller);
  const { format } = parseInput(exportQuerySchema, query);
  const pieces = Readable.from(exportAudit(format), { objectMode: false });
  return new Response(Readable.toWeb(pieces) as ReadableStream, {
    headers: {
      "Content-Type": `${TYPES[format]}; charset=utf-8`,
      "Content-Disposition": `attachment; filename="countersign-audit.${format}"`,
      "Cache-Control": "no-store",
    },
  });
});
