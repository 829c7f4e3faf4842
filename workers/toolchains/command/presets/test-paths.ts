import type { Preset } from "@/lib/domain/toolchain";

const SCRIPTS = ["**/*.{test,spec}.*", "**/{test,tests,__tests__,__mocks__,__snapshots__,__fixtures__}/**"];
const BY_PRESET: Record<Preset, string[]> = {
  maven: ["**/src/test/**"],
  vitest: SCRIPTS,
  jest: [...SCRIPTS, "**/{test,spec}.{js,jsx,ts,tsx}"],
  node: [...SCRIPTS, "**/{test,test-*,*-test,*_test}.{js,cjs,mjs,ts}"],
  pytest: ["**/{test_*,*_test}.py", "**/{test,tests}/**", "testing/**"],
};
const ANY = [...SCRIPTS, "**/{test_*,*_test,*_spec}.*", "spec/**"];

export function testPathsOf(preset: Preset | undefined): string[] {
  return preset ? BY_PRESET[preset] : ANY;
}
