import type { ImageType } from "../images";
import type { Run, TestId } from "../proof/run";
import type { Refusal } from "../reasons";

/** `baseline.json` and `fresh.json`: one build of one tree. */
export interface RunReport {
  tree: string;
  run: Run;
}

/** `red.json` */
export interface RedReport extends RunReport {
  expectedFailure: string;
  /** The focused tests that failed. Each must pass in the gate. */
  tests: TestId[];
  /** How the tree that ran differs from the tests on the base's product code, as a patch; null when it does not. */
  dependedOn: string | null;
}

/** Something that the runner cannot judge. Accepting takes a written waiver for it. */
export interface Concern {
  id: string;
  message: string;
}

/** `gate.json` */
export interface GateReport extends RunReport {
  refusals: Refusal[];
  flaky: TestId[];
  /** Failures that the gate ignored, because an admin had recorded them. */
  knownFailures: TestId[];
  /** Baseline tests that no longer run, from files in `changesTests`. */
  lost: TestId[];
  fewerInvocations: { test: TestId; before: number; after: number }[];
  /** Edited files of old test cases whose base version passed on the new code. */
  replayed: string[];
  concerns: Concern[];
}

export interface ChangedFile {
  path: string;
  status: "added" | "modified" | "deleted";
  kind: "planning" | "protected" | "test" | "product";
}

/** `safety-report.json` */
export interface SafetyReport {
  baseCommit: string;
  tree: string;
  diffSha: string;
  sandbox: "required" | "off";
  files: ChangedFile[];
  refusals: Refusal[];
}

/** One side of a changed file. */
export interface FileVersion {
  mode: string;
  oid: string;
  size: number;
  /** What it is, and so how to show it. An image has its media type here. */
  content: "text" | ImageType | "binary" | "too-large" | "submodule";
  /** It is a Git LFS pointer, and not the content itself. */
  lfs?: true;
  /** The blob that holds it, with secrets redacted. Only text and images are kept. */
  sha: string | null;
}

/** `changes.json`: the sealed diff, for the viewer. */
export interface ChangesReport {
  baseCommit: string;
  diffSha: string;
  files: (ChangedFile & { added: number; removed: number; before: FileVersion | null; after: FileVersion | null })[];
}

/** `outputs.json`: what the gate's build made, for people to try. */
export interface OutputsReport {
  files: { path: string; size: number; sha: string }[];
}
