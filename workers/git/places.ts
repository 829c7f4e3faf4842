import { dirname } from "node:path";
import type { Mirror } from "./mirror";
import type { Place } from "./run";

/** The only `GIT_*` variables that are honoured: they say who the user is, and none redirects a command. */
const USERS_OWN = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|(AUTHOR|COMMITTER)_(NAME|EMAIL))$/;

/** Git with nobody's settings. Without `HOME` it finds no personal ignore or attributes file either. */
export function unconfigured(cwd: string, env: Place["env"] = {}): Place {
  return {
    cwd,
    env: {
      PATH: process.env.PATH ?? "",
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_ATTR_NOSYSTEM: "1",
      ...env,
    },
    config: {},
  };
}

export function inMirror({ gitDir }: Mirror): Place {
  return {
    ...unconfigured(gitDir, { GIT_DIR: gitDir }),
    // The database names these objects, so they must survive a power cut as it does.
    config: { "core.fsync": "committed", "core.fsyncMethod": "batch" },
  };
}

/** The mirror with `folder` as its work tree. Naming both means that a `.git` in the folder is never read. */
export function inFolder(mirror: Mirror, folder: string, indexFile: string): Place {
  const { env, config } = inMirror(mirror);
  return {
    cwd: folder,
    env: { ...env, GIT_WORK_TREE: folder, GIT_INDEX_FILE: indexFile },
    config: { ...config, "core.safecrlf": "false" },
  };
}

/** Git with the user's settings, in whichever repository holds `cwd`. */
export function asUser(cwd: string): Place {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_") || USERS_OWN.test(name));
  return {
    cwd,
    env: {
      ...(Object.fromEntries(inherited) as Place["env"]),
      GIT_LITERAL_PATHSPECS: "1",
      GIT_OPTIONAL_LOCKS: "0",
      GIT_TERMINAL_PROMPT: "0",
      // Even with --quiet a slow merge shows progress, and if the worker has died that write kills it halfway.
      GIT_PROGRESS_DELAY: "86400",
    },
    config: { "user.useConfigOnly": "true", "i18n.commitEncoding": "UTF-8", "i18n.logOutputEncoding": "UTF-8" },
  };
}

/** As `asUser`, but a checkout that lost its `.git` is an error, not part of the repository around it. */
export function inCheckout(root: string): Place {
  const place = asUser(root);
  return { ...place, env: { ...place.env, GIT_CEILING_DIRECTORIES: dirname(root) } };
}
