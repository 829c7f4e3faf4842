import { mkdirSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import envPaths from "env-paths";
import { Fault } from "@/lib/domain/reasons";

/** A real path, because sandbox rules match real paths. Only its owner may enter a folder that we create. */
export function dataDir(): string {
  const folder = resolve(process.env.COUNTERSIGN_DATA_DIR || envPaths("countersign", { suffix: "" }).data);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return realpathSync(folder);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Fault("setup.data_dir", `${folder} cannot be the data folder (${code}); choose another with --data-dir.`);
  }
}

/** Where Postgres is. Without it the database is SQLite, in the data folder. */
export function databaseUrl(): string | undefined {
  const url = process.env.DATABASE_URL || undefined;
  if (url === undefined || /^postgres(ql)?:\/\//.test(url)) return url;
  throw new Fault("setup.database", "DATABASE_URL must start with postgresql://; unset it to use SQLite.");
}

/** The origin at which people reach the dashboard, when that is not where it listens. */
export function publicUrl(): string | undefined {
  const text = process.env.COUNTERSIGN_PUBLIC_URL;
  if (!text) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new Fault(
    "setup.public_url",
    `The public URL must be an http or https address with no path, such as https://countersign.example.com, but it is ${text}.`,
  );
}
