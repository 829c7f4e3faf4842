import fc from "fast-check";
import { expect, test } from "vitest";
import { AWKWARD_PATHS, fault, gitIn, repository } from "./testing/repository";
import { blobSizes, editTree, listFiles, readBlobs, writeBlob } from "./trees";

test("blobs come back byte for byte, with their sizes", async () => {
  const binary = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 256));
  const { mirror, git } = await repository({ binary });
  const oids = [
    git("rev-parse", "HEAD:binary"),
    (await writeBlob(mirror, "")).oid,
    (await writeBlob(mirror, "说\r\n")).oid,
  ];
  const blobs = await readBlobs(mirror, [...oids, ...oids]);
  expect([...blobs.keys()]).toEqual(oids);
  expect([...blobs.values()].map((blob) => blob.toString("hex"))).toEqual([binary.toString("hex"), "", "e8afb40d0a"]);
  expect([...(await blobSizes(mirror, oids)).values()]).toEqual([300_000, 0, 5]);
  expect(await readBlobs(mirror, [])).toEqual(new Map());
  await expect(readBlobs(mirror, ["1".repeat(40)])).rejects.toMatchObject(fault("evidence.missing"));
});

test("any edits give the files asked for, and undoing them gives the first tree", async () => {
  const { mirror, base } = await repository({ "x/y/z": "z" });
  const entry = await writeBlob(mirror, "new");
  await fc.assert(
    fc.asyncProperty(fc.subarray([...AWKWARD_PATHS, "x/y/w", "x/v", "deep/er/still"]), async (paths) => {
      const edit = (tree, entry) =>
        editTree(
          mirror,
          tree,
          paths.map((path) => ({ path, entry })),
        );
      const tree = await edit(base.tree, entry);
      expect((await listFiles(mirror, tree)).sort()).toEqual([...paths, "x/y/z"].sort());
      expect(await edit(tree, null)).toBe(base.tree);
    }),
    { seed: 1, numRuns: 12 },
  );
  expect(gitIn(mirror.gitDir, "for-each-ref", "--format=%(refname)")).toBe("refs/heads/tip");
});

test("a file and a folder can swap places, and a tree can be emptied", async () => {
  const { mirror, edit } = await repository({ "x/y": "y", z: "z" });
  expect(await listFiles(mirror, await edit({ x: "x", "x/y": null, "z/w": "w", z: null }))).toEqual(["x", "z/w"]);
  const empty = await edit({ "x/y": null, z: null });
  expect(await listFiles(mirror, await edit({ again: "" }, empty))).toEqual(["again"]);
});

test.each(["../out", "a/.git/config", "/root", ""])("the path %j is refused", async (path) => {
  const { edit } = await repository();
  await expect(edit({ [path]: "x" })).rejects.toMatchObject(fault("scope.path"));
});
