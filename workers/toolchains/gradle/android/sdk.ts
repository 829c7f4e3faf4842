import { existsSync } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Fault } from "@/lib/domain/reasons";
import { isWithin, realPaths, userHomes } from "@/workers/sandbox/paths";
import { writeInside } from "../../files";
import { buildFolder } from "../folder";
import { type Properties, propertiesText, readProperties } from "../properties";

/** Where the build's local.properties says that the Android SDK and NDK are. Its other lines may be secrets. */
export async function sdkFolders(checkout: string, folder: string): Promise<Properties> {
  const local = await readProperties(join(checkout, folder, "local.properties"), "utf8");
  // Builds may read these folders, so one that holds the home or the checkout is no SDK.
  const secret = realPaths([...userHomes(), checkout]);
  const entries = ["sdk.dir", "ndk.dir"].flatMap((name) =>
    realPaths([local[name] && resolve(checkout, folder, local[name].trim())])
      .filter((path) => !secret.some((other) => isWithin(path, other)))
      .map((path) => [name, path]),
  );
  return Object.fromEntries(entries);
}

/** In the Android plugin's own order. */
export async function findSdk(checkout: string, folder: string): Promise<string | undefined> {
  const { ANDROID_HOME, ANDROID_SDK_ROOT } = process.env;
  return realPaths([(await sdkFolders(checkout, folder))["sdk.dir"], ANDROID_HOME, ANDROID_SDK_ROOT])[0];
}

/** Leaves a file that is tracked, or that `copyFiles` brought, as it is. */
export async function writeLocalProperties(checkout: string, folder: string, tree: string): Promise<void> {
  const text = propertiesText(await sdkFolders(checkout, folder));
  const file = join(folder, "local.properties");
  if (text && !(await lstat(join(tree, file)).catch(() => false))) await writeInside(tree, file, text);
}

export const noSdk = (detail?: string): Fault =>
  new Fault(
    "setup.android-sdk",
    "This build needs the Android SDK, and none was found; put its folder in local.properties as sdk.dir, or set ANDROID_HOME and restart Countersign.",
    detail,
  );

/** For a build that needs the SDK: a line that says where it is. */
export async function checkAndroidSdk(checkout: string, folder?: string): Promise<string> {
  const sdk = await findSdk(checkout, folder ?? (await buildFolder({}, checkout)));
  if (!sdk) throw noSdk();
  const platforms = await readdir(join(sdk, "platforms")).catch(() => []);
  if (platforms.length > 0 && existsSync(join(sdk, "build-tools"))) return `${sdk}, with ${platforms.join(", ")}`;
  throw new Fault(
    "setup.android-sdk",
    `The Android SDK in ${sdk} lacks a platform or build tools, and builds may not install any; build the project once yourself, or install them with sdkmanager.`,
  );
}
