import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { onTestFinished } from "vitest";
import { packageRoot } from "@/lib/config/package-root";

/** Bundles one of our TypeScript files so that a test can run it as a process of its own, and returns the path. */
export async function runnable(source: string) {
  const outdir = join(packageRoot, "dist", "testing", randomUUID());
  onTestFinished(() => rmSync(outdir, { recursive: true, force: true }));
  await build({
    entryPoints: { main: source },
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    packages: "external",
  });
  return join(outdir, "main.mjs");
}
