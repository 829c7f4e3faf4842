import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { Memory } from "./memory";
import type { FileStep, Step } from "./script";
import type { ToolClient } from "./tool-client";

export interface Stage {
  folder: string;
  memory: Memory;
  tools: ToolClient;
  /** Aborted when the turn is cancelled. */
  signal: AbortSignal;
  report(update: SessionUpdate): void;
}

export async function playStep(step: Step, stage: Stage): Promise<void> {
  const { folder, signal } = stage;
  if ("say" in step) say(stage, step.say);
  else if ("flood" in step) await flood(stage, step.flood);
  else if ("pause" in step) await delay(step.pause, null, { signal });
  else if ("hang" in step) await (step.hang === "deaf" ? new Promise(() => {}) : once(signal, "abort"));
  else if ("usage" in step) stage.report({ sessionUpdate: "usage_update", ...step.usage });
  else if ("fail" in step) throw new Error(step.fail);
  else if ("acknowledge" in step)
    await playStep({ call: "acknowledge_handoff", input: { ...stage.memory.handoff, ...step.acknowledge } }, stage);
  else if ("exit" in step) exit(step.exit, step.stderr);
  else if ("shell" in step) await act(stage, step.shell, () => shell(step.shell, stage));
  else if ("call" in step) await act(stage, step.call, () => call(step, stage));
  else await act(stage, titleOf(step), async () => changeFile(step, folder));
}

/** Reports a tool call, and says what came of it. */
async function act(stage: Stage, title: string, work: () => Promise<string | undefined>): Promise<void> {
  const toolCallId = randomUUID();
  stage.report({ sessionUpdate: "tool_call", toolCallId, title, status: "in_progress" });
  const outcome = await work().catch((error: Error) => `${title}: ${error.message}`);
  stage.report({ sessionUpdate: "tool_call_update", toolCallId, status: "completed" });
  if (outcome) say(stage, outcome);
}

function say({ report }: Stage, words: string): void {
  report({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: `${words}\n` } });
}

/** It goes by the clock, so that a busy machine does not lower the rate. */
async function flood(stage: Stage, linesASecond: number): Promise<void> {
  const start = Date.now();
  for (let said = 0; !stage.signal.aborted; await delay(20)) {
    while (said < ((Date.now() - start) * linesASecond) / 1000) say(stage, `Line ${++said} of the flood.`);
  }
}

function exit(code: number, stderr = ""): never {
  writeSync(process.stderr.fd, stderr);
  process.exit(code);
}

async function shell(command: string, { folder, signal }: Stage): Promise<string> {
  const child = spawn("/bin/sh", ["-c", command], { cwd: folder, signal, stdio: ["ignore", "pipe", "pipe"] });
  const [[code], stdout, stderr] = await Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return `exit ${code}\n${stdout}${stderr}`.trimEnd();
}

async function call(step: Extract<Step, { call: string }>, { tools, signal }: Stage): Promise<string | undefined> {
  let answer = await tools.call(step.call, step.input ?? {});
  while (step.wait !== false && !signal.aborted && JSON.parse(answer).status === "running") {
    answer = await tools.call("wait_for_result", {});
  }
  return step.quiet && JSON.parse(answer).status === "ok" ? undefined : `${step.call}: ${answer}`;
}

function titleOf(step: FileStep): string {
  if ("write" in step) return `Write ${step.write}`;
  return "replace" in step ? `Edit ${step.replace}` : `Remove ${step.remove}`;
}

function changeFile(step: FileStep, folder: string): undefined {
  if ("write" in step) {
    const path = resolve(folder, step.write);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, step.text);
  } else if ("replace" in step) {
    const path = resolve(folder, step.replace);
    const before = readFileSync(path, "utf8");
    if (!before.includes(step.from)) throw new Error(`the file does not contain ${JSON.stringify(step.from)}`);
    const after = before.replace(step.from, () => step.to);
    writeFileSync(path, after);
  } else {
    rmSync(resolve(folder, step.remove), { recursive: true });
  }
}
