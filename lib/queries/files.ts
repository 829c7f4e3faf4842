import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import type { ChangesReport, OutputsReport } from "@/lib/domain/evidence/reports";
import { imageTypeOf } from "@/lib/domain/images";
import { Fault } from "@/lib/domain/reasons";
import { getBlob } from "@/lib/store/blobs";
import { database } from "@/lib/store/database";
import { evidenceBytes } from "@/lib/store/evidence";
import { getTask } from "./task";

const MOST_REMEMBERED = 32;

/** Whether each file that a report names is text, by the report's hash: one of 10,000 files is slow to parse. */
const remembered = new Map<string, Map<string | null, boolean>>();

/** A side of a changed file or an output of the build, if this task's evidence names it. Never as HTML. */
export async function readTaskFile(taskId: string, sha: string): Promise<{ bytes: Buffer; type: string }> {
  const { evidence } = await getTask(taskId);
  for (const ref of evidence.filter(({ name }) => name === "changes.json" || name === "outputs.json").reverse()) {
    const isText = (await filesOf(ref)).get(sha);
    if (isText === undefined) continue;
    const bytes = await getBlob(await database(), sha);
    if (!bytes)
      throw new Fault("evidence.altered", "This file is gone from the database, or no longer matches its hash.");
    return { bytes, type: isText ? "text/plain; charset=utf-8" : (imageTypeOf(bytes) ?? "application/octet-stream") };
  }
  throw new Fault("missing.file", `The evidence of ${taskId} names no file with that hash.`);
}

async function filesOf(ref: EvidenceRef): Promise<Map<string | null, boolean>> {
  const known = remembered.get(ref.sha);
  if (known) return known;
  const report: ChangesReport | OutputsReport = JSON.parse((await evidenceBytes(ref)).toString());
  const files = new Map(
    "diffSha" in report
      ? report.files
          .flatMap(({ before, after }) => [before ?? [], after ?? []].flat())
          .map(({ sha, content }) => [sha, content === "text"])
      : report.files.map(({ sha }) => [sha, false]),
  );
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(ref.sha, files);
  return files;
}
