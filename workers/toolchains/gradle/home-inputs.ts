import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { HomeInputs } from "@/lib/domain/toolchain";
import { androidUserHome } from "@/workers/sandbox/paths";
import { writeInside } from "../files";
import { only, type Properties } from "./properties";
import { userProperties } from "./user/properties";

/** How Gradle itself runs and reaches the network. Builds get what they need of these without being asked. */
const machineSetting =
  /^(org\.gradle\.(?!project\.)|kotlin\.(daemon|compiler)\.|systemProp\.(https?\.(proxy|nonProxy)|socks|javax\.net\.ssl\.trustStore))/;

const debugKeystore = (): string => join(androidUserHome(), "debug.keystore");

/** What an admin can choose from, by name alone. */
export async function offeredHomeInputs(): Promise<HomeInputs> {
  return {
    gradleProperties: Object.keys(await offeredProperties()).sort(),
    debugKeystore: existsSync(debugKeystore()),
  };
}

export async function chosenProperties(chosen: HomeInputs | undefined): Promise<Properties> {
  const names = chosen?.gradleProperties ?? [];
  return names.length > 0 ? only(await offeredProperties(), (name) => names.includes(name)) : {};
}

/** Without it, the Android plugin signs each build with a new key. */
export async function giveDebugKeystore(chosen: HomeInputs | undefined, home: string): Promise<void> {
  if (!chosen?.debugKeystore || !existsSync(debugKeystore())) return;
  await writeInside(home, ".android/debug.keystore", await readFile(debugKeystore()));
}

async function offeredProperties(): Promise<Properties> {
  return only(await userProperties(), (name) => !machineSetting.test(name));
}
