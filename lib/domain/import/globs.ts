import { z } from "zod";
import { globSchema } from "../contract/paths";

/** The orchestrator's patterns, as our globs. */
export const patternsSchema = z
  .array(
    z
      .string()
      .trim()
      .refine((pattern) => !pattern.includes("\\"), "write paths with /, not \\")
      .transform(globsFor)
      .pipe(z.array(globSchema).max(8)),
  )
  .transform((globs) => [...new Set(globs.flat())]);

/** There a `*` also matches a slash, so `res/*.xml` covers `res/layout/main.xml`. Copied as it is, it would cover less. */
export function globsFor(pattern: string): string[] {
  const star = /(?<!\*)\*(?!\*)|(?<=[^/*])\*{2,}|\*{2,}(?=[^/*])/.exec(pattern);
  // Each star can double the list; one with this many is refused for its wildcards anyway.
  if (!star || pattern.split("*").length > 10) return [pattern];
  const [before, after] = [pattern.slice(0, star.index), pattern.slice(star.index + star[0].length)];
  const deep = after === "" ? "**" : "**/*";
  const ways = /(^|\/)$/.test(before) ? [deep] : ["*", `*/${deep}`];
  return ways.flatMap((way) => globsFor(after).map((rest) => (before + way + rest).replaceAll("**/**", "**")));
}
