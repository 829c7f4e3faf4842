// `npm run bench`: builds what is stale, then bundles and runs bench/main.ts.
import { join } from "node:path";
import { ensureDependencies, root, runOrExit } from "./dependencies.mjs";

ensureDependencies();
runOrExit(
  process.execPath,
  [join(root, "scripts", "build.mjs"), "--if-stale"],
  "The build failed; its errors are above.",
);
const { build } = await import("esbuild");
const outfile = join(root, "dist", "testing", "bench.mjs");
const entryPoints = [join(root, "bench", "main.ts")];
await build({ entryPoints, outfile, bundle: true, platform: "node", format: "esm", packages: "external" });
await import(outfile);
