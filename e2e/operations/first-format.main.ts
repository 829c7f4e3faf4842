// Writes first-format.gz and .json: `node scripts/measure.mjs e2e/operations/first-format.main.ts`.
// Once a release has made databases of that format, the file must stay as it is, and later formats get their own.
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageRoot } from "../../lib/config/package-root";
import { backUp } from "../../lib/store/backup/back-up";
import { closeDatabase } from "../../lib/store/database";
import { hashFirstMigrations } from "./first-migrations";
import { addSampleData } from "./sample-data";

const folder = mkdtempSync(join(tmpdir(), "countersign-fixture-"));
Object.assign(process.env, { COUNTERSIGN_DATA_DIR: folder, DATABASE_URL: "" });
const file = join(packageRoot, "e2e", "operations", "first-format.gz");
await addSampleData();
console.log(await backUp(`${file}.new`));
renameSync(`${file}.new`, file);
writeFileSync(file.replace(/gz$/, "json"), `${JSON.stringify(hashFirstMigrations(), null, 2)}\n`);
await closeDatabase();
rmSync(folder, { recursive: true });
