import type { Driver } from "../driver";
import { sdkFolders } from "./android/sdk";
import { build } from "./build";
import { detect } from "./detect";
import { furnish } from "./home";
import { fingerprint } from "./launcher";
import { outputs } from "./outputs";

export const gradle: Driver = {
  fingerprint,
  outsideFolders: async ({ repository }) => Object.values(await sdkFolders(repository.path, "")),
  furnish,
  build,
  outputs,
  detect,
};
