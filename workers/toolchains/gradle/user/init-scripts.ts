import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { findSecrets } from "@/lib/domain/secrets/find";
import { gradleUserHome } from "@/workers/sandbox/paths";

export interface InitScript {
  path: string;
  /** For a slot's init.d, where it keeps its place in the order. */
  name: string;
  text: string;
  /** Test code could read it, so it is withheld. */
  holdsSecret: boolean;
}

/** A literal that is set as a password or a header's value, or that is part of an address. */
const credential =
  /((password|passwd|pwd|secret|token|key)\w*|\bvalue)(\s*[=(:]\s*|[ \t]+)["'][^"'$\n]+["']|["'](Bearer|Basic) [^"'$\s]|:\/\/[^\s/:@"']+:[^\s/@"'$]+@|password\w*["']\s*,\s*["'][^"'$\n]/i;

/** The scripts that the user's own Gradle runs before every build, which is where a mirror is set. */
export async function userInitScripts(): Promise<InitScript[]> {
  const home = gradleUserHome();
  const more = (await readdir(join(home, "init.d")).catch(() => [])).filter((name) => /\.gradle(\.kts)?$/.test(name));
  const paths = ["init.gradle", "init.gradle.kts", ...more.sort().map((name) => join("init.d", name))]
    .map((name) => join(home, name))
    .filter(existsSync);
  return Promise.all(
    paths.map(async (path, index) => {
      const text = await readFile(path, "utf8");
      const holdsSecret = credential.test(text) || (await findSecrets([text], [])).length > 0;
      return { path, name: `${String(index).padStart(3, "0")}-${basename(path)}`, text, holdsSecret };
    }),
  );
}

export function withheldNote({ path }: InitScript): string {
  return `${path} is left out, because it seems to hold a password and tests could read it; move that to gradle.properties, and choose it under homeInputs.`;
}
