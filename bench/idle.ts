import { setTimeout as delay } from "node:timers/promises";
import { startInstallation } from "@/e2e/testing/installation";
import { addInstantRepository } from "@/e2e/testing/instant-build";
import { descendantsOf, procFile } from "@/e2e/testing/processes";
import type { Figure } from "./figures";

/** A Next.js app with next-auth and Prisma and nothing else, with its worker. */
const BARE_APP_MB = 265;
const SECONDS = 30;
const TICKS_A_SECOND = 100;

/** The web process and the worker, with a repository added, after someone has signed in and opened the queue. */
export async function idle(): Promise<Figure[]> {
  const installation = await startInstallation();
  try {
    const admin = await installation.person();
    await addInstantRepository(installation);
    await (await fetch(admin.url, { headers: admin.headers })).text();
    await delay(SECONDS * 1000);
    const web = installation.pid ?? 0;
    const worker = descendantsOf(web).filter(({ parent }) => parent === web);
    const sum = (of: (pid: number) => number): number => worker.reduce((total, { pid }) => total + of(pid), of(web));
    const before = sum(ticksOf);
    await delay(SECONDS * 1000);
    return [
      { measure: "Idle memory, MB", value: sum(megabytesOf), against: BARE_APP_MB, atMost: 1.5 },
      { measure: "Idle CPU, % of a core", value: ((sum(ticksOf) - before) / TICKS_A_SECOND / SECONDS) * 100 },
    ];
  } finally {
    await installation.stop();
  }
}

function megabytesOf(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(procFile(pid, "status"))?.[1]) / 1024;
}

/** User and system time, its ended children's too. */
function ticksOf(pid: number): number {
  const fields = procFile(pid, "stat").split(") ").at(-1)?.split(" ") ?? [];
  return fields.slice(11, 15).reduce((total, ticks) => total + Number(ticks), 0);
}
