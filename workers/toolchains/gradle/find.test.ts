import fc from "fast-check";
import { expect, test } from "vitest";
import { findGradleBuild } from "./find";

test.each([
  [["build.gradle", "android/settings.gradle", "android/gradlew"], ""],
  [["package.json", "android/settings.gradle.kts", "android/app/build.gradle.kts"], "android"],
  [["a/settings.gradle", "services/b/settings.gradle", "services/b/gradlew"], "services/b"],
  [["server/build.gradle", "server/api/build.gradle"], "server"],
  [["pom.xml", "src/it/build.gradle", "examples/a/settings.gradle", "node_modules/a/build.gradle"], null],
  [["my-settings.gradle", "a/b/c/d/settings.gradle"], null],
])("among %j the build is in %j, in whatever order they come", (files, folder) => {
  const orders = fc.shuffledSubarray(files, { minLength: files.length });
  fc.assert(
    fc.property(orders, (order) => void expect(findGradleBuild(order)).toBe(folder)),
    { seed: 1 },
  );
});
