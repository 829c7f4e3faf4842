import { programPath } from "@/lib/config/package-root";
import type { Bench } from "../../driver";
import type { Command } from "../../runner/protocol";

const adbPort = (): string => process.env.ANDROID_ADB_SERVER_PORT || "5037";

/** The runner's adb server, as a policy names it. */
export const adbHost = (): string => `localhost:${adbPort()}`;

/** Leaves the command of a job that may not reach adb as it is. */
export function withAdb(command: Command, { job, sandbox }: Bench): Command {
  if (!job.hosts.includes(adbHost())) return command;
  const { ANDROID_SERIAL } = process.env;
  const env = { ...command.env, ANDROID_ADB_SERVER_PORT: adbPort(), ...(ANDROID_SERIAL && { ANDROID_SERIAL }) };
  const hasOwnLoopback = sandbox.mode !== "off" && process.platform === "linux";
  return { env, argv: [...(hasOwnLoopback ? [process.execPath, programPath("adb-bridge")] : []), ...command.argv] };
}
