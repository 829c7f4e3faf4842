import { saysDiskIsFull } from "@/lib/config/disk";
import { isFault } from "@/lib/domain/reasons";

/** Transactions on SQLite name it themselves. Postgres, and writes outside a transaction, do not. */
export function comesOfFullDisk(error: unknown): boolean {
  return isFault(error) ? error.code === "setup.disk_full" : saysDiskIsFull(String(error));
}
