import { matcher } from "../contract/paths";
import type { HomeInputs } from "../toolchain";

/** What the runner found that an admin may want. It holds names and never values, and none is used unless chosen. */
export interface Offers {
  /** Ignored files in the checkout, for `copyFiles`. */
  files: string[];
  homeInputs: HomeInputs;
  /** The remote that the target branch tracks. */
  remote: string | null;
}

/** The kinds of ignored file that builds read. */
export const isBuildInput = matcher(
  [
    "**/{google,agconnect}-services.json",
    "**/*.{jks,keystore,p12,properties}",
    "**/*.gradle{,.kts}",
    "**/.env{,.*}",
    "**/.npmrc",
  ],
  { nocase: true },
);
