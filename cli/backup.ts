import type { Command } from "commander";
import type { Counts } from "@/lib/store/backup/back-up";

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("write the whole database to a new file, even while Countersign runs")
    .argument("<file>")
    .action(backup);
  program
    .command("restore")
    .description("fill an empty database, SQLite or Postgres, from a backup of either")
    .argument("<file>")
    .action(restore);
}

async function backup(file: string): Promise<void> {
  const counts = await (await import("@/lib/store/backup/back-up")).backUp(file);
  console.log(
    `Wrote ${file}, with ${summary(counts)}. Keep it private: it holds the keys that sign sessions and commits.`,
  );
}

async function restore(file: string): Promise<void> {
  const lock = await (await import("./worker")).lockWorker(0);
  const { at, counts } = await (await import("@/lib/store/backup/restore")).restore(file);
  // Opening it hands the open jobs to its queue.
  const { closeDatabase, database } = await import("@/lib/store/database");
  await database();
  await closeDatabase();
  lock.close();
  console.log(`Restored ${summary(counts)}, as they were at ${at}. Open tasks go on once a runner starts.`);
}

function summary({ Task = 0, Repository = 0, User = 0 }: Counts): string {
  const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;
  return `${counted(Task, "task", "tasks")}, ${counted(Repository, "repository", "repositories")} and ${counted(User, "person", "people")}`;
}
