import { parse } from "shell-quote";
import { typed } from "@/lib/domain/toolchain";

/** A word of a script. A glob is left for the shell to expand. */
export type Word = string | { pattern: string };

/** The commands that `npm test` runs, in order, with those of the scripts that it calls. Null if it needs more of a shell than `&&`. */
export function stepsOf(scripts: Record<string, string>, name = "test", callers: string[] = []): Word[][] | null {
  if (callers.includes(name)) return null;
  const parts = [`pre${name}`, name, `post${name}`].flatMap((part) => (scripts[part] ? [split(scripts[part])] : []));
  if (parts.some((steps) => steps === null)) return null;
  return parts.flatMap((steps) =>
    (steps ?? []).flatMap((step) => {
      const [, called] =
        /^(?:npm|pnpm|yarn|node --run)(?: run(?:-script)?)?(?: -s| --silent)? (\S+)$/.exec(step.join(" ")) ?? [];
      if (!called || !Object.hasOwn(scripts, called)) return [withoutManager(step, scripts)];
      return stepsOf(scripts, called, [...callers, name]) ?? [["npm", "run", called]];
    }),
  );
}

export function commandOf(step: Word[]): string[] {
  const words = /^\w+=/.test(String(step[0])) ? ["env", ...step] : step;
  const firstGlob = words.findIndex((word) => typeof word !== "string");
  if (firstGlob < 0) return words as string[];
  const rest = words.slice(firstGlob).map((word) => (typeof word === "string" ? typed([word]) : word.pattern));
  return ["sh", "-c", `exec "$@" ${rest.join(" ")}`, "sh", ...(words.slice(0, firstGlob) as string[])];
}

/** Yarn and pnpm are fetched only for setup, and what they would start is on PATH. */
function withoutManager(step: Word[], scripts: Record<string, string>): Word[] {
  const at = step.findIndex((word) => !/^\w+=/.test(String(word)));
  if (step[at] !== "yarn" && step[at] !== "pnpm") return step;
  const [name = "", ...args] = step.slice(at + (["exec", "run"].includes(String(step[at + 1])) ? 2 : 1));
  const [script, ...more] = (Object.hasOwn(scripts, String(name)) && split(scripts[String(name)] ?? "")) || [];
  const started = script && more.length > 0 ? ["npm", "run", name, "--"] : (script ?? [name]);
  return [...step.slice(0, at), ...started, ...args];
}

function split(script: string): Word[][] | null {
  if (/[$`]|(^|&&)\s*(cd|export) /.test(script)) return null;
  const steps: Word[][] = [[]];
  for (const token of parse(script)) {
    if (typeof token === "string" || "pattern" in token) steps.at(-1)?.push(token);
    else if ("op" in token && token.op === "&&") steps.push([]);
    else return null;
  }
  return steps.filter((step) => step.length > 0);
}
