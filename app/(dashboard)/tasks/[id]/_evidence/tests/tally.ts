import { withStatus } from "@/lib/domain/proof/inventory";
import type { Run } from "@/lib/domain/proof/run";

export function tally(run: Run): string {
  const parts = (["failed", "flaky", "passed", "skipped"] as const)
    .map((status) => [withStatus(run, status).length, status] as const)
    .filter(([amount]) => amount > 0)
    .map(([amount, status]) => `${amount.toLocaleString("en")} ${status}`);
  return parts.join(", ") || "no test ran";
}
