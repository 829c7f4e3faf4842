import { listOf } from "@/lib/domain/text";
import { type Entry, projectsIn, unique } from "./entries";

export interface Surroundings {
  folder: string;
  sdk: string | undefined;
  /** A line for each of the user's init scripts. */
  initScripts: string[];
}

/** What an admin reads about the build. "Android SDK" is there only if the build needs one. */
export function factsOf(entries: Entry[], { folder, sdk, initScripts }: Surroundings): Record<string, string> {
  const projects = projectsIn(entries);
  const modules = projects.map(({ path }) => path).filter((path) => path !== ":");
  const facts = {
    Gradle: entries.find((entry) => entry.kind === "gradle")?.version ?? "",
    Folder: folder,
    Modules: listOf(modules, 20),
    Flavours: listOf(unique(projects.flatMap(({ android }) => android?.flavours ?? [])), 20),
    Languages: unique(projects.flatMap(({ languages = [] }) => languages)).join(", "),
    "Android SDK": projects.some(({ android }) => android) ? (sdk ?? "not found") : "",
    "Init scripts": initScripts.join(", "),
  };
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value));
}
