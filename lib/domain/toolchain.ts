import { z } from "zod";
import { globSchema, repoPathSchema } from "./contract/paths";

export const gradleTaskSchema = z
  .string()
  .regex(/^[\p{L}\p{N}_:][\p{L}\p{N}_:.-]*$/u, "expected a Gradle task, such as test or :app:testDebugUnitTest");

const gradleSchema = z.strictObject({
  kind: z.literal("gradle"),
  /** Where the build is, when that is not the repository's root. */
  folder: repoPathSchema.optional(),
  test: z.array(gradleTaskSchema).min(1),
  assemble: z.array(gradleTaskSchema).default([]),
  lint: z.array(gradleTaskSchema).default([]),
  device: z.array(gradleTaskSchema).default([]),
  /** Run on the coder's files before they are sealed. */
  format: z.array(gradleTaskSchema).optional(),
});
export type GradleToolchain = z.infer<typeof gradleSchema>;

export const FILTER = "{filter}";

const argvSchema = z
  .array(
    z
      .string()
      .max(10_000)
      .regex(/^[^\0]*$/, "cannot hold a NUL character"),
  )
  .max(200)
  .refine(([program]) => program !== "", "the first word names a program")
  .refine(
    ([program = "", ...rest]) => rest.length > 0 || !/^[^/]*\s/.test(program),
    'expected one word in each item, such as ["npm", "test"]',
  );
const commandsSchema = z.union(
  [argvSchema, z.array(argvSchema.min(1)).max(20)],
  'expected a command as a list of words, such as ["npm", "test"], or a list of such commands',
);
/** One command, or several that run in turn until one fails. No shell is involved. */
export type Commands = z.infer<typeof commandsSchema>;

const presetSchema = z.enum(["maven", "vitest", "jest", "node", "pytest"]);
export type Preset = z.infer<typeof presetSchema>;

const commandSchema = z.strictObject({
  kind: z.literal("command"),
  /** The test runner that was detected, which settles what a filter is. */
  preset: presetSchema.optional(),
  setup: commandsSchema.optional(),
  test: commandsSchema.refine((commands) => commands.length > 0, "expected the command that runs every test"),
  focused: commandsSchema.refine(
    (commands) => commandsOf(commands).some((argv) => argv.slice(1).some((word) => word.includes(FILTER))),
    `expected ${FILTER} in one of the command's arguments`,
  ),
  /** The JUnit XML files that `test` and `focused` write. */
  reports: globSchema,
  /** Run on the coder's files before they are sealed. */
  format: commandsSchema.optional(),
});
export type CommandToolchain = z.infer<typeof commandSchema>;

export const toolchainSchema = z.discriminatedUnion("kind", [gradleSchema, commandSchema]);
export type Toolchain = z.infer<typeof toolchainSchema>;

export function commandsOf(commands: Commands = []): string[][] {
  return (typeof commands[0] === "string" ? [commands] : commands) as string[][];
}

/** As a person would type it into a shell. */
export function typed(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w@%+=:,./{}-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(" ");
}

export function deviceTasks(toolchain: Toolchain): string[] {
  return toolchain.kind === "gradle" ? toolchain.device : [];
}

/** What builds get from the home of the runner's user. Test code can read it, so an admin chooses it. */
export const homeInputsSchema = z.strictObject({
  /** Names in the user's own `gradle.properties`, such as a private repository's credentials. */
  gradleProperties: z.array(z.string().min(1).max(200)).max(100).default([]),
  debugKeystore: z.boolean().default(false),
});
export type HomeInputs = z.infer<typeof homeInputsSchema>;

/** What the build itself says, asked on the target branch's tip. */
export interface Detected {
  toolchain: Toolchain;
  /** The full path of every test task, such as `:test` and `:app:testDebugUnitTest`. Only Gradle has any. */
  testTasks: string[];
  testPaths: string[];
  /** Globs for included build logic, which is protected like a build script. */
  buildLogicPaths: string[];
  dependencyHosts: string[];
  /** For the admin to read, such as `{ Gradle: "8.11.1", Modules: ":app, :core" }`. */
  facts?: Record<string, string>;
}
