import { Fault } from "@/lib/domain/reasons";

/** The trusted commit, as a preset sees it. */
export interface Sources {
  files: string[];
  /** Empty if there is no such file. */
  read(path: string): Promise<string>;
}

/** An empty object if there is no such file. */
export async function readParsed<T>(
  sources: Sources,
  path: string,
  parse: (text: string) => unknown,
): Promise<Partial<T>> {
  const text = (await sources.read(path)).trim();
  try {
    return (text ? parse(text) : null) ?? {};
  } catch (error) {
    throw new Fault(
      "setup.toolchain",
      `${path} cannot be read; mend it on the target branch, then retry.`,
      String(error),
    );
  }
}
