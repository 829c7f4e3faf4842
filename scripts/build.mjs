// Builds the two Prisma clients, the pages and the bundles. With --if-stale, only when a source file has changed.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const stamp = join(root, "dist", ".sources");
const SOURCE_FOLDERS = ["app", "cli", "examples", "lib", "prisma", "scripts", "workers"];
const SOURCE_FILES = [
  "next.config.mjs",
  "package.json",
  "package-lock.json",
  "postcss.config.mjs",
  "proxy.ts",
  "tsconfig.json",
];

/** Contents, not times: a checkout or a copy changes every time and no content. */
function hashSources() {
  const nested = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const hash = createHash("sha256");
  for (const file of [...SOURCE_FILES, ...nested].sort()) {
    if (/\.test\.ts$|\/(testing|generated)\//.test(file) || !statSync(join(root, file)).isFile()) continue;
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest("hex");
}

function isBuiltFrom(sources) {
  const outputs = [stamp, join(root, ".next", "BUILD_ID"), join(root, "lib", "store", "generated")];
  return outputs.every(existsSync) && readFileSync(stamp, "utf8") === sources;
}

async function build() {
  const [{ execa }, { generateClients }, { default: bundlePrograms, bundleCommands }] = await Promise.all([
    import("execa"),
    import("./schema.mjs"),
    import("./bundle.mjs"),
  ]);
  for (const old of [stamp, join(root, "dist", "chunks")]) rmSync(old, { recursive: true, force: true });
  await generateClients();
  await Promise.all([bundlePrograms(), bundleCommands()]);
  const env = { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" };
  // Turbopack's output links to packages by hashed symlinks, which do not survive `npm pack`.
  // Progress goes to stderr, so that `npm pack` still prints the tarball's name alone.
  await execa("next", ["build", "--webpack"], { cwd: root, preferLocal: true, env, stdio: ["ignore", 2, 2] });
}

const sources = hashSources();
if (!process.argv.includes("--if-stale") || !isBuiltFrom(sources)) {
  console.error("Building Countersign. This takes a minute or two, and is repeated only when its code changes.");
  await build();
  writeFileSync(stamp, sources);
}
