// A file that holds a little of the disk back, so that when the disk fills there is room to record that it did.
import { randomBytes } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freeBytes, isDiskFull } from "@/lib/config/disk";
import { dataDir } from "@/lib/config/environment";

const RESERVE_BYTES = 8 * 2 ** 20;

export function keepReserve(): void {
  if (existsSync(reserveFile()) || freeBytes(dataDir()) < 8 * RESERVE_BYTES) return;
  // Random, since a disk that compresses would keep zeros in no room at all.
  writeFileSync(reserveFile(), randomBytes(RESERVE_BYTES));
}

export function spendReserveIfFull(): void {
  if (isDiskFull(dataDir())) rmSync(reserveFile(), { force: true });
}

function reserveFile(): string {
  return join(dataDir(), "reserve");
}
