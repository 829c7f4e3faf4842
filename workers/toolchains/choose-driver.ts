import type { Driver } from "./driver";
import { gradle } from "./gradle/gradle";
import type { BuildJob } from "./job";

export async function chooseDriver(_job: BuildJob): Promise<Driver> {
  return gradle;
}
