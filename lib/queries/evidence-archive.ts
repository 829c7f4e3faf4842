import { strToU8, zipSync } from "fflate";
import { currentDiffSha } from "@/lib/domain/approvals/binding";
import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import type { Person } from "@/lib/domain/people";
import type { Task } from "@/lib/domain/task/task";
import { jsonText } from "@/lib/domain/text";
import { getBlob } from "@/lib/store/blobs";
import { database } from "@/lib/store/database";
import { NARRATIVE, withholdsNarrative } from "./withholding";

/** Every version of every piece, and a manifest. It names those left out: the damaged, and the withheld. */
export async function evidenceArchive(task: Task, reader: Person): Promise<Uint8Array> {
  const db = await database();
  const contents: Record<string, Uint8Array> = {};
  const files = [];
  const withheld: string[] = [];
  const keptBack = (await withholdsNarrative(task, reader)) ? NARRATIVE : [];
  for (const ref of task.evidence) {
    const path = pathOf(ref, task.evidence);
    const bytes = await getBlob(db, ref.sha);
    if (keptBack.includes(ref.name)) withheld.push(path);
    else if (bytes) contents[path] = bytes;
    files.push({ path, ...ref, intact: bytes !== null });
  }
  const damaged = files.filter(({ intact }) => !intact).map(({ path }) => path);
  const { id, title, state, commit } = task;
  const manifest = { id, title, state, commit, diffSha: currentDiffSha(task), damaged, withheld, files };
  return zipSync({ "manifest.json": strToU8(jsonText(manifest)), ...contents });
}

/** A round's last version has the plain name; those that it replaced are numbered. */
function pathOf(ref: EvidenceRef, all: EvidenceRef[]): string {
  const versions = all.filter(({ name, round }) => name === ref.name && round === ref.round);
  const earlier = versions.at(-1) === ref ? "" : `earlier/${versions.indexOf(ref) + 1}-`;
  return `round-${ref.round}/${earlier}${ref.name}`;
}
