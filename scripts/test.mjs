// `npm test`: gets whatever is missing, runs every check, and ends with one line of counts.
// With --real, it runs the tests that are heavy or download from package registries instead.
import { ensureDependencies } from "./dependencies.mjs";

ensureDependencies();
const { runChecks } = await import("./checks.mjs");
const { passed, failed, skipped } = await runChecks({ real: process.argv.includes("--real") });
console.log(`\n${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
process.exitCode = failed > 0 ? 1 : 0;
