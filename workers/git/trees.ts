import type { Entry } from "@/lib/domain/changes";
import { Fault } from "@/lib/domain/reasons";
import type { Mirror } from "./mirror";
import { inMirror } from "./places";
import { fields, git, gitBytes } from "./run";

export async function listFiles(mirror: Mirror, tree: string): Promise<string[]> {
  return fields(await gitBytes(inMirror(mirror), ["ls-tree", "-r", "-z", "--name-only", tree]));
}

export async function readBlobs(mirror: Mirror, oids: string[]): Promise<Map<string, Buffer>> {
  const output = await catFile(mirror, "--batch", oids);
  const blobs = new Map<string, Buffer>();
  for (let offset = 0; offset < output.length; ) {
    const start = output.indexOf("\n", offset) + 1;
    const [oid, size] = parseHeader(output.toString("utf8", offset, start - 1));
    blobs.set(oid, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}

export async function blobSizes(mirror: Mirror, oids: string[]): Promise<Map<string, number>> {
  const output = await catFile(mirror, "--batch-check", oids);
  return new Map(output.toString().split("\n").slice(0, -1).map(parseHeader));
}

export async function writeBlob(mirror: Mirror, content: string): Promise<Entry> {
  return { mode: "100644", oid: await git(inMirror(mirror), ["hash-object", "-w", "--stdin"], { input: content }) };
}

/** A null entry removes its path. fast-import reads only the folders that change, where an index would read all. */
export async function editTree(
  mirror: Mirror,
  tree: string,
  edits: { path: string; entry: Entry | null }[],
): Promise<string> {
  if (edits.length === 0) return tree;
  const script = [
    "commit refs/edit",
    "committer Countersign <> 0 +0000",
    "data 0",
    `M 040000 ${tree} ""`,
    // Removals go first, so that a file and a folder of one name can take each other's place.
    ...edits.flatMap(({ path, entry }) => (entry ? [] : `D ${quoted(path)}`)),
    ...edits.flatMap(({ path, entry }) => (entry ? `M ${entry.mode} ${entry.oid} ${quoted(path)}` : [])),
    'ls ""',
    "",
    "reset refs/edit",
    "",
  ];
  const root = await git(inMirror(mirror), ["fast-import", "--quiet"], { input: script.join("\n") });
  return root.slice("040000 tree ".length).trim();
}

async function catFile(mirror: Mirror, mode: string, oids: string[]): Promise<Buffer> {
  if (oids.length === 0) return Buffer.alloc(0);
  return gitBytes(inMirror(mirror), ["cat-file", mode, "--buffer"], { input: `${[...new Set(oids)].join("\n")}\n` });
}

function parseHeader(header: string): [oid: string, size: number] {
  const [oid = "", type, size] = header.split(" ");
  if (type === "blob") return [oid, Number(size)];
  throw new Fault("evidence.missing", `The runner's mirror holds no file ${oid}; redo the task.`);
}

function quoted(path: string): string {
  if (path.includes("\0") || path.split("/").some((name) => /^(\.{0,2}|\.git)$/i.test(name))) {
    throw new Fault("scope.path", `"${path}" cannot be a file in a repository; use a plain relative path.`);
  }
  return `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
