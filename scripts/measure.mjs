// `npm run bench`, `crash` and `soak`: builds what is stale, then bundles and runs the program that is named first.
import { basename, join } from "node:path";
import { ensureDependencies, root, runOrExit } from "./dependencies.mjs";

ensureDependencies();
runOrExit(
  process.execPath,
  [join(root, "scripts", "build.mjs"), "--if-stale"],
  "The build failed; its errors are above.",
);
const { build } = await import("esbuild");
const [program] = process.argv.splice(2, 1);
const outfile = join(root, "dist", "testing", `${basename(program, ".ts")}.mjs`);
const entryPoints = [join(root, program)];
await build({ entryPoints, outfile, bundle: true, platform: "node", format: "esm", packages: "external" });
await import(outfile);
