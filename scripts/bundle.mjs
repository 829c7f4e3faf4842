// Bundles the command line, the worker and the small programs that run inside sandboxes.
import { mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const shared = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  outExtension: { ".js": ".mjs" },
  loader: { ".md": "text", ".gradle": "text", ".java": "text" },
  write: false,
};

/** Packages stay outside, and each `import()` is a chunk of its own, so that a short command loads little. */
export function bundleCommands() {
  const entryPoints = { cli: "cli/main.ts", worker: "workers/main.ts" };
  return emit({
    entryPoints,
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    packages: "external",
    splitting: true,
  });
}

/** Also vitest's global setup, since tests run these programs. */
export default async function bundlePrograms() {
  const programs = ["workers", "examples"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((file) => file.endsWith(".program.ts"))
      .map((file) => ({ in: join(folder, file), out: basename(file, ".program.ts") })),
  );
  await emit({
    entryPoints: programs,
    outdir: "dist/programs",
    // Libraries written as CommonJS still call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as $require } from "node:module"; const require = $require(import.meta.url);',
    },
  });
}

/** Renames each file into place, so that a program which starts meanwhile never reads half of one. */
async function emit(options) {
  const { outputFiles } = await build({ ...shared, ...options });
  for (const { path, contents } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, contents, { mode: 0o755 });
    renameSync(`${path}.${process.pid}`, path);
  }
}

if (process.argv[1] === import.meta.filename) await Promise.all([bundlePrograms(), bundleCommands()]);
