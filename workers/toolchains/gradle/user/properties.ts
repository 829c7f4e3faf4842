import { join } from "node:path";
import { gradleUserHome } from "@/workers/sandbox/paths";
import { type Properties, readProperties } from "../properties";

/** The runner's user's own gradle.properties. */
export function userProperties(): Promise<Properties> {
  return readProperties(join(gradleUserHome(), "gradle.properties"), "latin1");
}
