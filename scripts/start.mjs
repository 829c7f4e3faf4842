// `npm start`: gets whatever is missing, then runs `countersign start` with the same arguments.
import { delimiter, join } from "node:path";
import { ensureDependencies, root, runOrExit } from "./dependencies.mjs";

// npm puts our development copy of OpenCode on PATH, where it would pass for the user's own.
process.env.PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.endsWith(join("node_modules", ".bin")))
  .join(delimiter);

ensureDependencies();
const [{ ensureTools }, { RUNNER_TOOLS }] = await Promise.all([
  import("./tools/ensure.mjs"),
  import("./tools/catalog.mjs"),
]);
if (!(await ensureTools(RUNNER_TOOLS)))
  console.error("The dashboard starts all the same, but tasks may stop until then.\n");
runOrExit(
  process.execPath,
  [join(root, "scripts", "build.mjs"), "--if-stale"],
  "The build failed; its errors are above.",
);

// npm moved to the package's folder, but a relative --data-dir means where the user typed it.
process.chdir(process.env.INIT_CWD ?? ".");
process.argv.splice(2, 0, "start");
await import("../dist/cli.mjs");
