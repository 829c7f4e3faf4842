import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, vi } from "vitest";
import { closeDatabase } from "../database";
import { startPostgres } from "./postgres-server";

export const DATABASES = ["sqlite", "postgres"] as const;

/** Gives each test of the suite an empty data folder and database, through the environment, so children share them. */
export function useDatabase(kind: (typeof DATABASES)[number]) {
  let postgres: Awaited<ReturnType<typeof startPostgres>> | undefined;
  let folder: string;

  beforeAll(async () => {
    if (kind === "postgres") postgres = await startPostgres();
  });
  beforeEach(async () => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), "countersign-data-")));
    vi.stubEnv("COUNTERSIGN_DATA_DIR", folder);
    vi.stubEnv("DATABASE_URL", await postgres?.createDatabase());
  });
  afterEach(async () => {
    await closeDatabase();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
  afterAll(() => postgres?.stop());
  return { postgres: () => postgres };
}
