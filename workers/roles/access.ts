import { realpath } from "node:fs/promises";
import { join, sep } from "node:path";
import type { Contract } from "@/lib/domain/contract/contract";
import type { Matcher } from "@/lib/domain/contract/paths";
import { isAgentConfig, isSecretFile } from "@/lib/domain/contract/protected";
import { scopeOf } from "@/lib/domain/guards/scope";
import type { Placement } from "@/workers/agents/launch";

/** What an agent may do in a folder with these files. Only a coder, which has a `contract`, may write. */
export async function accessTo(folder: string, files: string[], contract?: Contract): Promise<Placement["access"]> {
  const named = contract?.protectedPaths ?? [];
  const hidden = [...files.filter(isSecretFile), ...outermost(files, isAgentConfig, named)];
  const masked = (await resolve(folder, hidden)).filter((path) => path.startsWith(folder + sep));
  if (!contract || contract.profile === "read") return { writable: false, frozen: [], masked, hosts: [] };
  const guarded = outermost(files, scopeOf(contract).isProtected, named);
  // A mount would follow a link and freeze what it points to, so links are left to the guards.
  const asWritten = new Set(guarded.map((path) => join(folder, path)));
  const frozen = (await resolve(folder, guarded)).filter((path) => asWritten.has(path) && !masked.includes(path));
  return { writable: true, frozen, masked, hosts: contract.hosts };
}

/** A whole folder where all that it could hold matches, since every path costs a mount. */
function outermost(files: string[], matches: Matcher, spared: string[]): string[] {
  const covers = (folder: string): boolean =>
    matches(`${folder}/any`) && !spared.some((path) => path.startsWith(`${folder}/`));
  const paths = files
    .filter((file) => matches(file) && !spared.includes(file))
    .map((file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index)).find(covers) ?? file);
  return [...new Set(paths)];
}

async function resolve(folder: string, paths: string[]): Promise<string[]> {
  const real = await Promise.all(paths.map((path) => realpath(join(folder, path)).catch(() => null)));
  return real.filter((path) => path !== null);
}
