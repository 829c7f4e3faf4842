import type { BuildPlan, Run } from "@/lib/domain/proof/run";
import type { Detected } from "@/lib/domain/toolchain";
import type { Policy, Sandbox } from "@/workers/sandbox/policy";
import type { BuildJob, OutputFile } from "./job";
import type { Runner } from "./runner/runner";

/** What a kind of build tool adds to a slot. */
export interface Driver {
  /** Changes whenever the same tree and command might give another result. */
  fingerprint(job: BuildJob): Promise<string>;
  /** What builds read outside the slot, such as an SDK. */
  outsideFolders(job: BuildJob): Promise<string[]>;
  /** The proxy variables that the tool's own settings ask for, if any. */
  proxy?(): Promise<Record<string, string>>;
  /** Lays out the tool's own folders, while no process runs in the slot. */
  furnish(place: Place): Promise<Pick<Policy, "write" | "read" | "frozen">>;
  build(bench: Bench, plan: BuildPlan): Promise<Run>;
  outputs?(tree: string): Promise<OutputFile[]>;
  detect(bench: Bench): Promise<Detected>;
}

/** One slot's folders for one repository. Repositories share nothing, so that none can read or spoil another's. */
export interface Place {
  root: string;
  tree: string;
  /** `HOME` and temporary files. It is emptied before each run. */
  home: string;
  /** For what all of this repository's slots use. */
  shared: string;
}

/** A slot that is ready for a job: the tree is checked out, and nothing is left of the last run. */
export interface Bench {
  job: BuildJob;
  sandbox: Sandbox;
  place: Place;
  runner: Runner;
  /** Aborts at the time limit. */
  deadline: AbortSignal;
}
