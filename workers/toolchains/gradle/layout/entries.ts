import { z } from "zod";

const sourceSetSchema = z.object({
  name: z.string(),
  runAsTests: z.boolean(),
  folders: z.array(z.object({ path: z.string(), includes: z.array(z.string()) })),
});
export type SourceSet = z.infer<typeof sourceSetSchema>;

const projectSchema = z.object({
  kind: z.literal("project"),
  /** From the top build, so that of an included build's project starts with that build's name. */
  path: z.string(),
  isIncluded: z.boolean().optional(),
  folder: z.string(),
  buildFolder: z.string(),
  tasks: z.array(z.string()),
  testTasks: z.array(z.string()),
  sourceSets: z.array(sourceSetSchema),
  /** Spotless compares with a branch, which a build's checkout lacks. */
  formatsAgainstBranch: z.boolean().optional(),
  languages: z.array(z.string()).optional(),
  android: z.object({ flavours: z.array(z.string()), setsUpLint: z.boolean() }).nullish(),
});
export type Project = z.infer<typeof projectSchema>;

/** A line that detect.init.gradle wrote. */
export const entrySchema = z.discriminatedUnion("kind", [
  projectSchema,
  z.object({ kind: z.literal("logic"), folder: z.string() }),
  z.object({ kind: z.literal("repositories"), addresses: z.array(z.string()) }),
  z.object({ kind: z.literal("gradle"), version: z.string() }),
]);
export type Entry = z.infer<typeof entrySchema>;

export function projectsIn(entries: Entry[]): Project[] {
  return entries.filter((entry) => entry.kind === "project").sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function taskPath(project: Project, task: string): string {
  return project.path === ":" ? `:${task}` : `${project.path}:${task}`;
}

export function unique(list: string[]): string[] {
  return [...new Set(list)];
}
