import { readdir } from "node:fs/promises";
import { join } from "node:path";
import picomatch from "picomatch";
import { withPlainFile } from "../files";
import type { OutputFile } from "../job";

const maxFiles = 50;
const maxFileBytes = 100e6;
const maxTotalBytes = 200e6;

const pictureFolders = "{outputs,reports,test-results,paparazzi,roborazzi,screenshots}";
/** In the order in which they get room. */
const kinds = ["outputs/**/*.apk", "libs/*.jar", `${pictureFolders}/**/*.{png,jpg,jpeg,webp}`].map((glob) =>
  picomatch(`**/build/${glob}`),
);
const notModules = new Set(["src", "buildSrc", "node_modules"]);
const isNeedless = picomatch("**/build/{classes,generated,intermediates,kotlin,tmp}");

/** What a build left that a person could try or look at. A file that passes a limit is left out. */
export async function outputs(tree: string): Promise<OutputFile[]> {
  const paths = (await filesIn(tree, "")).sort();
  const files: OutputFile[] = [];
  let room = maxTotalBytes;
  for (const path of new Set(kinds.flatMap((isKind) => paths.filter((path) => isKind(path))))) {
    if (files.length === maxFiles) break;
    const bytes = await withPlainFile(join(tree, path), (size, read) =>
      size <= Math.min(maxFileBytes, room) ? read() : undefined,
    );
    if (!bytes) continue;
    files.push({ path, bytes });
    room -= bytes.length;
  }
  return files;
}

async function filesIn(tree: string, folder: string): Promise<string[]> {
  const entries = await readdir(join(tree, folder), { withFileTypes: true }).catch(() => []);
  const found = entries.map((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return [path];
    return entry.name.startsWith(".") || notModules.has(entry.name) || isNeedless(path) ? [] : filesIn(tree, path);
  });
  return (await Promise.all(found)).flat();
}
