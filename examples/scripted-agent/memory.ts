import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Role, Script, Turn } from "./script";

/** What a session keeps in its home between processes. */
export interface Memory {
  id: string;
  scriptFile?: string;
  /** Each turn by its role and index. */
  played: string[];
  handoff?: object;
}

/** Picks the turn for a prompt and records it first, so that a turn which exits is not played again on resume. */
export function takeTurn(memory: Memory, source: string, role: Role, prompt: string): Turn | undefined {
  memory.scriptFile ??= statSync(source).isDirectory() ? namedScript(source, prompt) : source;
  const turns = readScript(memory.scriptFile)[role] ?? [];
  const index = turns.findIndex(
    ({ when = "", repeat }, at) => prompt.includes(when) && (repeat || !memory.played.includes(`${role} ${at}`)),
  );
  if (index !== -1) memory.played.push(`${role} ${index}`);
  const handoff = role === "successor" && /```json\n(.*?)```/s.exec(prompt)?.[1];
  if (handoff) memory.handoff = { ...memory.handoff, ...JSON.parse(handoff) };
  remember(memory);
  return turns[index];
}

export function remember(memory: Memory): void {
  const file = memoryFile(memory.id);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(memory));
}

/** Throws when the session is gone. */
export function recall(id: string): Memory {
  const memory: Memory = JSON.parse(readFileSync(memoryFile(id), "utf8"));
  if (memory.scriptFile && readScript(memory.scriptFile).forgetful) throw new Error(`Session ${id} is forgotten.`);
  return memory;
}

function namedScript(folder: string, prompt: string): string {
  const name = /\[script:([\w.-]+)\]/.exec(prompt)?.[1];
  if (!name) throw new Error("The first prompt names no script: put [script:NAME] in it.");
  return join(folder, `${name}.json`);
}

function readScript(file: string): Script {
  return JSON.parse(readFileSync(file, "utf8"));
}

function memoryFile(id: string): string {
  return join(homedir(), ".scripted-agent", `${encodeURIComponent(id)}.json`);
}
