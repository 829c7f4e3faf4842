import { format } from "node:util";
import { type Logger, levels, pino, stdTimeFunctions } from "pino";
import { Fault } from "@/lib/domain/reasons";
import { perProcess } from "./per-process";

/** One JSON object a line, on standard error. It says nothing until `startLogging`, so commands stay quiet. */
export const log: Logger = perProcess("log", () =>
  pino(
    { level: "silent", timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  ),
);

/** For a process that keeps running. The console's errors and warnings, those of libraries too, become log lines. */
export function startLogging(name: "web" | "worker"): void {
  log.level = logLevel();
  log.setBindings({ process: name });
  for (const level of ["error", "warn"] as const) {
    console[level] = (...parts: unknown[]): void => {
      const err = parts.find((part) => part instanceof Error);
      log[level]({ err }, format(...parts.filter((part) => part !== err)) || err?.message);
    };
  }
}

/** Someone at a terminal wants to read the start-up lines, not a line for each job. */
export function logLevel(): string {
  const level = process.env.COUNTERSIGN_LOG_LEVEL?.trim().toLowerCase() || (process.stderr.isTTY ? "warn" : "info");
  if (Object.hasOwn(levels.values, level) || level === "silent") return level;
  throw new Fault("setup.log_level", `COUNTERSIGN_LOG_LEVEL is ${level}; use debug, info, warn, error or silent.`);
}
