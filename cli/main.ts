#!/usr/bin/env node
import { resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { addInstalledToolsToPath } from "@/lib/config/tools";
import { isFault } from "@/lib/domain/reasons";
import { description, version } from "@/package.json";
import { addBackupCommands } from "./backup";
import { addDoctorCommands } from "./doctor";
import { addImportCommands } from "./import";
import { addMcpCommands } from "./mcp";
import { addPeopleCommands } from "./people";
import { addRecordCommands } from "./record";
import { addRepoCommands } from "./repo";
import { addServeCommands } from "./serve";
import { addTaskCommands } from "./task";

const program = new Command("countersign")
  .description(description)
  .version(version)
  .configureHelp({ showGlobalOptions: true })
  .option("--data-dir <dir>", "the folder for the database, workspaces and runner.json", useDataDir);
addServeCommands(program);
addPeopleCommands(program);
addRepoCommands(program);
addDoctorCommands(program);
addTaskCommands(program);
addMcpCommands(program);
addImportCommands(program);
addBackupCommands(program);
addRecordCommands(program);

try {
  addInstalledToolsToPath();
  await program.parseAsync();
} catch (error) {
  if (!isFault(error)) throw error;
  console.error(error.message);
  process.exit(1);
}

/** Through the environment, where the worker finds it too. */
function useDataDir(folder: string): string {
  if (folder === "") throw new InvalidArgumentError("Name a folder.");
  process.env.COUNTERSIGN_DATA_DIR = resolve(folder);
  return folder;
}
