import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import which from "which";
import { hashOf } from "@/lib/domain/hash";
import { commandsOf } from "@/lib/domain/toolchain";
import { findJdk, findProgram } from "../gradle/jdk";
import type { BuildJob } from "../job";

interface Python {
  program: string;
  /** Its installation, and the virtual environment that it runs in, if any. */
  folders: string[];
}

const pythons = new Map<string, Promise<Python | undefined>>();

/** A version manager's shim cannot run in the sandbox, so it is asked once what it stands for in the user's checkout. */
export function findPython({ repository }: BuildJob): Promise<Python | undefined> {
  const known = pythons.get(repository.path) ?? askPython(repository.path);
  pythons.set(repository.path, known);
  return known;
}

async function askPython(cwd: string): Promise<Python | undefined> {
  const found = await which("python3", { nothrow: true });
  if (!found) return undefined;
  // With -I it loads nothing from the folder that it runs in.
  const question = ["-I", "-c", "import sys; print(sys.executable, sys.base_prefix, sys.prefix, sep='\\n')"];
  const { stdout, failed } = await execa(found, question, { cwd, reject: false, timeout: 30_000 });
  const [program, ...folders] = failed ? [] : stdout.split("\n");
  return program ? { program, folders } : undefined;
}

/** What comes before the runner's own PATH: the project's tools, and the programs behind version managers' shims. */
export async function programFolders(job: BuildJob, tree: string): Promise<string[]> {
  const isShim = (name: string): boolean => /\/(shims|\.volta)\//.test(which.sync(name, { nothrow: true }) ?? "");
  const real = { python3: (await findPython(job))?.program, node: process.execPath };
  const behindShims = Object.entries(real).flatMap(([name, path]) => (path && isShim(name) ? [dirname(path)] : []));
  return [join(tree, "node_modules", ".bin"), join(tree, ".venv", "bin"), ...behindShims];
}

/** They may lie in the user's home, which builds cannot otherwise see. */
export async function installations(job: BuildJob): Promise<string[]> {
  const maven = join(findProgram("mvn") ?? "/", "..", "..", "boot");
  return [...((await findPython(job))?.folders ?? []), ...(existsSync(maven) ? [maven] : [])];
}

/** From the programs' files, since asking each for its version would take seconds. */
export async function fingerprint(job: BuildJob): Promise<string> {
  const { toolchain } = job;
  const commands = toolchain?.kind === "command" ? [toolchain.setup, toolchain.test].flatMap(commandsOf) : [];
  const named = ["node", ...commands.map(([program = ""]) => program).filter((program) => !program.includes("/"))];
  const programs = [...named.map(findProgram), findJdk(), (await findPython(job))?.program];
  return hashOf(
    programs.map((path) => (path ? [path, statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0] : null)),
  );
}
