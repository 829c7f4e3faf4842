import type { Driver } from "../driver";
import { build } from "./build";
import { detect } from "./detect";
import { outsideFolders } from "./equip";
import { furnish } from "./home";
import { fingerprint } from "./launcher";
import { outputs } from "./outputs";
import { userProxy } from "./user/network";

export const gradle: Driver = {
  fingerprint,
  outsideFolders,
  proxy: userProxy,
  furnish,
  build,
  outputs,
  detect,
};
