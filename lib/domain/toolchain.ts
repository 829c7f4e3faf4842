import { z } from "zod";
import { repoPathSchema } from "./contract/paths";

export const gradleTaskSchema = z
  .string()
  .regex(/^[\p{L}\p{N}_:][\p{L}\p{N}_:.-]*$/u, "expected a Gradle task, such as test or :app:testDebugUnitTest");

export const toolchainSchema = z.strictObject({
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
export type Toolchain = z.infer<typeof toolchainSchema>;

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
  /** The full path of every test task, such as `:test` and `:app:testDebugUnitTest`. */
  testTasks: string[];
  testPaths: string[];
  /** Globs for included build logic, which is protected like a build script. */
  buildLogicPaths: string[];
  dependencyHosts: string[];
  /** For the admin to read, such as `{ Gradle: "8.11.1", Modules: ":app, :core" }`. */
  facts?: Record<string, string>;
}
