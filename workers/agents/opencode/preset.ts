import { randomBytes } from "node:crypto";
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { entriesLike } from "../files";
import type { Placement } from "../launch";
import type { Preset, Program } from "../presets";
import { everyProvidersSecrets, modelAccess } from "./model-access";
import { merge } from "./settings";

const switches = [
  "OPENCODE_PURE",
  "OPENCODE_DISABLE_AUTOUPDATE",
  "OPENCODE_DISABLE_CLAUDE_CODE",
  "OPENCODE_DISABLE_EXTERNAL_SKILLS",
  "OPENCODE_DISABLE_LSP_DOWNLOAD",
  "OPENCODE_DISABLE_MODELS_FETCH",
  "OPENCODE_DISABLE_PROJECT_CONFIG",
  "OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER",
];

/** Work that nobody here would see, or that would change files on its own. runner.json may turn it back on. */
const defaults = { snapshot: false, lsp: false, formatter: false, agent: { title: { disable: true } } };

const rules = {
  share: "disabled",
  permission: { webfetch: "deny", websearch: "deny", codesearch: "deny", task: "deny", question: "deny" },
  // Otherwise a denied tool ends the turn.
  experimental: { continue_loop_on_deny: true },
};

export const openCode: Preset = {
  command: "opencode",
  package: "opencode-ai",
  access: modelAccess,
  otherSecrets: everyProvidersSecrets,
  prepare,
};

async function prepare({ agent, folder, home }: Placement): Promise<Program> {
  const { settings, logins, variables, catalog, hosts } = modelAccess(agent);
  // A new folder at each start: the agent may have left links or plugins at any path that it could know.
  const startFolder = await mkdtemp(join(home, "opencode-"));
  await skipPackageInstall(join(startFolder, "opencode"));
  const catalogFile = join(startFolder, "models.json");
  if (catalog) await writeFile(catalogFile, JSON.stringify(catalog));
  return {
    args: ["acp"],
    env: {
      ...variables,
      ...(catalog && { OPENCODE_MODELS_PATH: catalogFile }),
      ...agent.config.env,
      ...Object.fromEntries(switches.map((name) => [name, "1"])),
      XDG_CONFIG_HOME: startFolder,
      XDG_DATA_HOME: join(home, ".local", "share"),
      XDG_STATE_HOME: join(home, ".local", "state"),
      XDG_CACHE_HOME: join(home, ".cache"),
      OPENCODE_CONFIG: "",
      OPENCODE_CONFIG_CONTENT: JSON.stringify(merge<object>(defaults, settings, rules)),
      OPENCODE_AUTH_CONTENT: JSON.stringify(logins),
      // Without one, its local API is open to every process on the machine.
      OPENCODE_SERVER_PASSWORD: randomBytes(24).toString("hex"),
    },
    // A repository's own plugins run despite every switch, unless they cannot be read.
    masked: await entriesLike(/^(\.opencode|opencode\.jsonc?)$/, folder),
    hosts,
  };
}

/** OpenCode installs its plugin library into its settings folder, unless a lock file says that it is there. */
async function skipPackageInstall(folder: string): Promise<void> {
  await mkdir(join(folder, "node_modules"), { recursive: true });
  const lock = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };
  await writeFile(join(folder, "package-lock.json"), JSON.stringify(lock));
}
