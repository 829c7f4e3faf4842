import { inventoryOf } from "@/lib/domain/proof/inventory";
import type { Run, TestId, TestResult } from "@/lib/domain/proof/run";

export interface TestRow {
  id: TestId;
  test: TestResult;
  /** One for each run; undefined where it did not run. */
  results: (TestResult | undefined)[];
  /** It was RED, it failed somewhere, or it is not in GREEN as it was in the baseline. */
  notable: boolean;
}

/** Each test across the runs, by their names. The notable ones come first. */
export function testRows(runs: Map<string, Run>, focused: readonly TestId[]): TestRow[] {
  const inventories = new Map([...runs].map(([name, run]) => [name, inventoryOf(run)]));
  const [baseline, green] = [inventories.get("Baseline"), inventories.get("GREEN")];
  const all = [...inventories.values()];
  return [...new Map(all.flatMap((inventory) => [...inventory]))]
    .map(([id, test]) => {
      const results = all.map((inventory) => inventory.get(id));
      const failed = results.some((result) => result?.status === "failed" || result?.status === "flaky");
      const changed = baseline && green && baseline.get(id)?.status !== green.get(id)?.status;
      return { id, test, results, notable: Boolean(failed || changed || focused.includes(id)) };
    })
    .sort((one, other) => Number(other.notable) - Number(one.notable));
}
