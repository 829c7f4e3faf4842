import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../lib/config/package-root";

const APP = join(packageRoot, "app");

/** Every page's path, from the app folder, such as `/tasks/[id]`. */
export function allPages() {
  return filesNamed("page.tsx").map(pathOf).sort();
}

/** Every method of every route, such as `POST /api/v1/tasks`. */
export function allRoutes() {
  const methodsIn = (file) =>
    new Set(readFileSync(join(APP, file), "utf8").match(/(?<!")\b(GET|HEAD|POST|PUT|PATCH|DELETE)\b/g));
  return filesNamed("route.ts").flatMap((file) => [...methodsIn(file)].map((method) => `${method} ${pathOf(file)}`));
}

function filesNamed(name) {
  return readdirSync(APP, { recursive: true, encoding: "utf8" }).filter((file) => file.split("/").at(-1) === name);
}

function pathOf(file) {
  const folders = file.split("/").slice(0, -1);
  return `/${folders.filter((folder) => !folder.startsWith("(")).join("/")}`;
}
