import { cp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { packageRoot } from "@/lib/config/package-root";
import { createRepository } from "@/workers/git/create";

/** Built aside and then renamed, so that a sample which is there is whole. */
export async function copySample(folder: string): Promise<string> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await cp(join(packageRoot, "examples", "calculator"), draft, { recursive: true });
  // npm leaves files named .gitignore out of a package.
  await rename(join(draft, "gitignore"), join(draft, ".gitignore"));
  await createRepository(draft, { name: "Countersign sample", email: "sample@example.com" });
  await rm(folder, { recursive: true, force: true });
  await rename(draft, folder);
  return folder;
}
