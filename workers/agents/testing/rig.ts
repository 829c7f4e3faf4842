import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { z } from "zod";
import { programPath } from "@/lib/config/package-root";
import { availableAgents } from "../catalog";
import { openSession } from "../session";
import { tool } from "../tools";
import { withoutLogins } from "./users";

/** A data folder with one workspace and one home, and the means to open sessions in it. Cleaned up with the test. */
export function rig(mode = "required") {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "countersign-agents-")));
  const folder = join(root, "work space");
  const home = join(root, "home");
  mkdirSync(folder);
  const activity = [];
  const sessions = [];
  onTestFinished(async () => {
    await Promise.all(sessions.map((session) => session.close()));
    rmSync(root, { recursive: true, force: true });
  });

  function write(path, text) {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof text === "string" ? text : JSON.stringify(text));
    return file;
  }

  return {
    root,
    folder,
    home,
    activity,
    write,
    text: (kind = "message") => activity.flatMap((piece) => (piece.kind === kind ? piece.text : [])).join(""),
    /** The runner.json entry for the scripted agent on this script. */
    scripted(script, ...flags) {
      const args = [programPath("scripted-agent"), write("script.json", script)];
      return { command: process.execPath, args: [...args, ...flags], allowRead: args };
    },
    async open(config, { access, ...options } = {}) {
      const session = await openSession({
        agent: agentFor(config),
        sandbox: { mode, hidden: [root] },
        folder,
        home,
        access: { writable: true, frozen: [], masked: [], hosts: [], ...access },
        tools: [],
        onActivity: (piece) => activity.push(piece),
        signal: new AbortController().signal,
        ...options,
      });
      sessions.push(session);
      return session;
    },
  };
}

export function agentFor(config) {
  const mine = { env: {}, allowRead: [], allowHosts: [], ...config };
  return availableAgents({ name: "runner", slots: 1, sandbox: "required", agents: { mine } })[0];
}

/** A tool that takes `{ note }` and keeps what it was given. */
export function noteTool(name) {
  const notes = [];
  const keeper = tool(name, "Keeps a note.", z.object({ note: z.string() }), async ({ note }) => {
    notes.push(note);
    return { status: "ok", reasons: [] };
  });
  return { ...keeper, notes };
}

/** Gives the runner a user with this home and only these credentials, so that nobody's real login is found. */
export function pretendUser(home, variables = {}) {
  mkdirSync(home, { recursive: true });
  for (const [name, value] of Object.entries({ ...withoutLogins(), HOME: home, ...variables })) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A pretended user whose home, which is returned, has these files. */
export function userWith(files, variables = {}) {
  const { root, write } = rig();
  for (const [path, content] of Object.entries(files)) write(path, content);
  pretendUser(root, variables);
  return root;
}

/** A pretended user who has only these programs, which are empty files, on PATH. */
export function userWithPrograms(names, variables = {}) {
  const { root, write } = rig();
  for (const name of names) chmodSync(write(`bin/${name}`, ""), 0o755);
  pretendUser(root, { ...variables, PATH: join(root, "bin") });
}
