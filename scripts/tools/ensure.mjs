import { delimiter } from "node:path";
import { createInterface } from "node:readline/promises";
import { execa } from "execa";
import { quote } from "shell-quote";
import which from "which";
import { MANAGERS, toolsBin } from "./managers.mjs";

const list = (tools) => new Intl.ListFormat("en").format(tools.map(({ name }) => name));
const isHere = (manager) => which.sync(manager.program, { nothrow: true }) !== null;
const shellLine = (commands) => commands.map((command) => quote(command).replaceAll("\\=", "=")).join(" && ");

/** Installs the tools that are missing. Where it cannot, it prints the line that would, and returns false. */
export async function ensureTools(tools) {
  process.env.PATH = `${toolsBin}${delimiter}${process.env.PATH}`;
  let missing = await missingOf(tools);
  // A line that we printed last time may have been run by hand since, which leaves only the links to make.
  for (const manager of MANAGERS.filter(isHere)) await link(manager, missing);
  missing = await missingOf(missing);
  for (const manager of MANAGERS.filter(isHere)) {
    const offered = missing.filter((tool) => tool[manager.key]);
    if (offered.length === 0) continue;
    console.error(`\nTo install ${list(offered)}, Countersign runs:\n  ${shellLine(manager.commands(offered))}`);
    if (!(await mayInstall())) break;
    await install(manager, offered);
    missing = await missingOf(missing);
  }
  for (const tool of missing) console.error(advice(tool));
  return missing.length === 0;
}

async function missingOf(tools) {
  const present = await Promise.all(tools.map((tool) => tool.isPresent()));
  return tools.filter((_, index) => !present[index]);
}

async function mayInstall() {
  if (!process.stdin.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  process.stderr.write("Go ahead? [Y/n] ");
  const { value: answer = "no" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^(y|yes)?$/i.test(answer.trim());
}

/** A command that fails does not end the attempt: one dead apt source fails the update, and not the install. */
async function install(manager, tools) {
  for (const [program, ...args] of manager.commands(tools)) {
    // With nobody to type a password, sudo must not wait for one.
    const unattended = program === "sudo" && !process.stdin.isTTY ? ["-n"] : [];
    await execa(program, [...unattended, ...args], { stdio: ["inherit", 2, 2], reject: false });
  }
  await link(manager, tools);
}

async function link(manager, tools) {
  for (const tool of tools) if (tool[manager.key]) await manager.link?.(tool);
}

function advice(tool) {
  const able = MANAGERS.filter((manager) => tool[manager.key]);
  const manager = able.find(isHere) ?? able.at(-1);
  const first = isHere(manager) ? "" : `install ${manager.program}, then `;
  return `Still missing: ${tool.name}. To get it, ${first}run this and try again:\n  ${shellLine(manager.commands([tool]))}`;
}
