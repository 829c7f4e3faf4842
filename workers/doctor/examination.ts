import { faultOf } from "@/workers/runner/faults";

export interface Finding {
  result: "ok" | "warn" | "fail";
  name: string;
  /** What was found or, for a fault, its cause and its fix. */
  text: string;
  detail?: string;
}

/** One run of the doctor. A failed check never keeps the others from running. */
export class Examination {
  constructor(
    readonly report: (finding: Finding) => void,
    readonly signal: AbortSignal,
  ) {}

  /** Reports what `work` says or throws, and tells whether all was well. */
  async check(name: string, work: () => Promise<string>, whenWrong?: Finding["result"]): Promise<boolean> {
    return (await this.find(name, work, String, whenWrong)) !== undefined;
  }

  /** As `check`, for something that later checks need. */
  async find<Found>(
    name: string,
    work: () => Promise<Found> | Found,
    describe: (found: Found) => string,
    whenWrong: Finding["result"] = "fail",
  ): Promise<Found | undefined> {
    try {
      const found = await work();
      this.report({ result: "ok", name, text: describe(found) });
      return found;
    } catch (error) {
      this.signal.throwIfAborted();
      const { message, detail } = faultOf(error);
      this.report({ result: whenWrong, name, text: message, detail });
      return undefined;
    }
  }

  warn(name: string, text: string): void {
    this.report({ result: "warn", name, text });
  }
}
