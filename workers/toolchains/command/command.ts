import type { CommandToolchain } from "@/lib/domain/toolchain";
import type { Driver } from "../driver";
import { build } from "./build";
import { detect } from "./detect";
import { trustStoreFiles } from "./java-options";
import { fingerprint, installations } from "./programs";
import { namedFiles, userProxy } from "./user/settings";

/** Any build that writes JUnit XML. It is chosen to build only for a job whose toolchain is of its kind. */
export const command: Driver = {
  fingerprint,
  outsideFolders: async (job) => [...(await installations(job)), ...namedFiles(), ...trustStoreFiles()],
  proxy: userProxy,
  furnish: async () => ({ write: [], read: [], frozen: [] }),
  build: (bench, plan) => build(bench, bench.job.toolchain as CommandToolchain, plan),
  detect,
};
