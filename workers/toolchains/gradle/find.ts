import { posix } from "node:path";

const settingsScript = /^settings\.gradle(\.kts)?$/;
const buildScript = /^build\.gradle(\.kts)?$/;

/** A build in one of these belongs to something else, or only shows or tests the product. */
export const isAside = (folder: string): boolean =>
  /^(\..*|node_modules|vendor|third_party|buildSrc|src|tests?|fixtures|examples?|samples?)$/.test(folder);

export const maxDepth = 3;

/** The folder of a repository's Gradle build: "" for the root, and null if there is none. */
export function findGradleBuild(files: string[]): string | null {
  const foldersWith = (name: RegExp): string[] =>
    files.filter((file) => name.test(posix.basename(file))).map((file) => file.split("/").slice(0, -1).join("/"));
  const [settings, scripts] = [foldersWith(settingsScript), foldersWith(buildScript)];
  if ([...settings, ...scripts].includes("")) return "";
  const wrapped = foldersWith(/^gradlew$/);
  const depth = (folder: string): number => folder.split("/").length;
  const rank = (folder: string): number[] => [
    Number(!wrapped.includes(folder)),
    Number(!settings.includes(folder)),
    depth(folder),
  ];
  const candidates = [...settings, ...scripts]
    .filter((folder) => depth(folder) <= maxDepth && !folder.split("/").some(isAside))
    .map((folder) => ({ folder, key: `${rank(folder).join("")}${folder}` }));
  return candidates.sort((a, b) => (a.key < b.key ? -1 : 1))[0]?.folder ?? null;
}
