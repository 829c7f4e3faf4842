import { storeFiles } from "@/lib/commands/runner/store-files";
import { type Change, type Entry, GITLINK } from "@/lib/domain/changes";
import type { ChangesReport, FileVersion, OutputsReport } from "@/lib/domain/evidence/reports";
import { describeChanges } from "@/lib/domain/guards/scope";
import { imageTypeOf } from "@/lib/domain/images";
import { pointerIn } from "@/lib/domain/lfs";
import { redactAll } from "@/lib/domain/secrets/redact";
import { lineCounts } from "@/workers/git/diff";
import { readBlobs } from "@/workers/git/trees";
import type { Ground } from "./ground";

const LARGEST_SHOWN = 5 * 2 ** 20;

/** The web process runs no git, so sealing stores both sides of each changed file for it. */
export async function storeChanges(ground: Ground, tree: string, changes: Change[]): Promise<ChangesReport["files"]> {
  const { mirror, base, scope, step } = ground;
  const oids = changes
    .flatMap(({ before, after }) => [before, after])
    .flatMap((side) => (side && side.mode !== GITLINK ? side.oid : []));
  const [blobs, counts] = await Promise.all([readBlobs(mirror, oids), lineCounts(mirror, base.tree, tree)]);
  const sorted = [...blobs].map(([oid, bytes]) => ({ oid, bytes, content: contentOf(bytes) }));
  const texts = sorted.filter(({ content }) => content === "text");
  const images = sorted.filter(({ content }) => content.startsWith("image/"));
  const redacted = await redactAll(
    texts.map(({ bytes }) => bytes.toString()),
    step.secrets,
  );
  const shas = await storeFiles([...redacted.map((text) => Buffer.from(text)), ...images.map(({ bytes }) => bytes)]);
  const shaOf = new Map([...texts, ...images].map(({ oid }, index) => [oid, shas[index]]));
  const known = new Map(
    sorted.map(({ oid, bytes, content }) => [
      oid,
      { size: bytes.length, content, lfs: pointerIn(bytes) ? (true as const) : undefined },
    ]),
  );
  const versionOf = (side?: Entry | null): FileVersion | null =>
    side ? { ...side, size: 0, content: "submodule", ...known.get(side.oid), sha: shaOf.get(side.oid) ?? null } : null;
  return describeChanges(scope, changes).map((file, index) => ({
    ...file,
    ...(counts.get(file.path) ?? { added: 0, removed: 0 }),
    before: versionOf(changes[index]?.before),
    after: versionOf(changes[index]?.after),
  }));
}

/** An output in which a known secret stands in the clear is left out. */
export async function storeOutputs({ outputs, step }: Ground, tree: string): Promise<OutputsReport> {
  const made = outputs.tree === tree ? outputs.files : [];
  const files = made.filter(({ bytes }) => !step.secrets.some((secret) => bytes.includes(secret)));
  const shas = await storeFiles(files.map(({ bytes }) => bytes));
  return { files: files.map(({ path, bytes }, index) => ({ path, size: bytes.length, sha: shas[index] ?? "" })) };
}

function contentOf(bytes: Buffer): FileVersion["content"] {
  if (bytes.length > LARGEST_SHOWN) return "too-large";
  // As git does. Text in another encoding is still shown, since a change must not be able to hide from its readers.
  return bytes.subarray(0, 8000).includes(0) ? (imageTypeOf(bytes) ?? "binary") : "text";
}
