import picomatch from "picomatch";
import { z } from "zod";

export const repoPathSchema = z
  .string()
  .min(1)
  .max(1000)
  .transform((path) => path.replace(/^(\.\/)+/, ""))
  .refine(
    (path) => path !== "" && !/^\/|\p{Cc}/u.test(path) && !path.split("/").includes(".."),
    "expected a path inside the repository, relative to its root",
  );

export const globSchema = repoPathSchema
  .refine((glob) => !glob.startsWith("!"), "a glob cannot start with !")
  // Matching takes exponential time in the number of wildcards.
  .refine(
    (glob) => glob.split("**").length <= 4 && glob.split("/").every((part) => part.split(/[*+]+/).length <= 4),
    "a glob has at most three ** in all, and three wildcards between two slashes",
  )
  .transform((glob) => (glob.endsWith("/") ? `${glob}**` : glob));

export const hostSchema = z
  .string()
  .regex(/^(\*\.)?[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:\d{1,5})?$/i, "expected a host name, with or without a port");

export type Matcher = (path: string) => boolean;

/** A path also matches itself, so that `Foo[1].java` needs no escaping. */
export function matcher(globs: readonly string[], options: { nocase?: boolean } = {}): Matcher {
  const literal = new Set(globs);
  const matches = picomatch([...globs], { dot: true, ...options });
  return (path) => literal.has(path) || matches(path);
}
