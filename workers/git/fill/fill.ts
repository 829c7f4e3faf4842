import { GITLINK } from "@/lib/domain/changes";
import type { Mirror } from "../mirror";
import { editTree, readBlobs } from "../trees";
import { lfsContents } from "./lfs";
import { type Origin, originAt } from "./origin";
import { listingOf, rowsOf } from "./rows";
import { submodulesIn } from "./submodules";

/** A tree as people see it checked out: with its submodules' files, and Git LFS content in place of pointers. */
export interface Filled {
  tree: string;
  listing: Buffer;
  submodules: string[];
  usesLfs: boolean;
}

/** Whether an attributes file names the LFS filter, by its ID. Most trees have one, and all their checkouts ask. */
const namesLfs = new Map<string, boolean>();

export async function fill(mirror: Mirror, tree: string, from?: Origin): Promise<Filled> {
  const listing = await listingOf(mirror, tree);
  const usesLfs = await mentionsLfs(mirror, listing);
  if (!usesLfs && !listing.includes(`${GITLINK} commit `)) return { tree, listing, submodules: [], usesLfs };

  const origin = from ?? (await originAt(mirror.source));
  const rows = usesLfs ? await lfsContents(mirror, tree, origin) : [];
  const submodules = await submodulesIn(mirror, rowsOf(listing), origin);
  for (const { path, ...inner } of submodules) {
    rows.push({ path, mode: "040000", oid: (await fill(mirror, inner.tree, inner.origin)).tree });
  }
  const filled = await editTree(
    mirror,
    tree,
    rows.map(({ path, ...entry }) => ({ path, entry })),
  );
  return {
    tree: filled,
    listing: await listingOf(mirror, filled),
    submodules: submodules.map(({ path }) => path),
    usesLfs,
  };
}

/** The files in a checkout of the tree, those of its submodules included. */
export async function filesCheckedOut(mirror: Mirror, tree: string): Promise<string[]> {
  return rowsOf((await fill(mirror, tree)).listing).map(({ path }) => path);
}

async function mentionsLfs(mirror: Mirror, listing: Buffer): Promise<boolean> {
  const rows = listing.includes(".gitattributes\0") ? listing.toString("latin1").split("\0") : [];
  const oids = rows
    .filter((row) => row.endsWith(".gitattributes"))
    .flatMap((row) => /^\d+ blob (\w+)/.exec(row)?.[1] ?? []);
  const unread = await readBlobs(
    mirror,
    oids.filter((oid) => !namesLfs.has(oid)),
  );
  for (const [oid, bytes] of unread) namesLfs.set(oid, bytes.includes("filter=lfs"));
  return oids.some((oid) => namesLfs.get(oid));
}
