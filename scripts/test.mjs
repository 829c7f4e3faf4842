// `npm test`: gets whatever is missing, runs every check, and ends with one line of counts.
import { ensureDependencies } from "./dependencies.mjs";

ensureDependencies();
const { runChecks } = await import("./checks.mjs");
const { passed, failed, skipped } = await runChecks();
console.log(`\n${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
process.exitCode = failed > 0 ? 1 : 0;
