import type { HomeInputs, Toolchain } from "@/lib/domain/toolchain";

export interface BuildJob {
  /** `path` is the user's checkout. */
  repository: { id: string; path: string };
  /** When detecting, only what an admin chose, if anything. */
  toolchain?: Toolchain;
  /** When detecting: the files of the tree, by which a driver is chosen if the admin chose none. */
  files?: string[];
  copyFiles: string[];
  homeInputs?: HomeInputs;
  hosts: string[];
  /**
   * Makes `folder` a clean checkout of the tree, in place: it removes every untracked file, ignored ones too, but the
   * root `.gradle`. `stateFolder` is the caller's, per slot, and out of the sandbox's reach.
   */
  checkout(folder: string, stateFolder: string): Promise<void>;
  onOutput(text: string): void;
  /** Gets the APKs, jars and test screenshots that a build left, passed or not, before its slot is given back. */
  onOutputs?(files: OutputFile[]): Promise<void>;
  /** Gets the folders that `checkout` got, as a finished build left them, before its slot is given back. */
  onFinished?(folder: string, stateFolder: string): Promise<void>;
  signal: AbortSignal;
}

export interface OutputFile {
  /** From the root of the tree. The build chose it, so it may hold any character. */
  path: string;
  bytes: Buffer;
}
