import type { ReactNode } from "react";
import { Notice } from "@/app/_ui/notice";
import { Statement } from "@/app/_ui/prose";
import { runnerStatus } from "@/lib/queries/runner";

export async function RunnerNotice(): Promise<ReactNode> {
  const runner = await runnerStatus();
  if (!runner?.online) {
    return (
      <Notice tone="warn" role="status" title="The runner is offline">
        <Statement text="Requests and decisions are kept, and work goes on when it is back. `countersign start` runs it beside the dashboard, and `countersign worker` alone." />
      </Notice>
    );
  }
  if (!runner.problem) return null;
  return (
    <Notice tone="warn" role="status" title={`The runner ${runner.name} cannot work`}>
      <Statement text={runner.problem.message} />
    </Notice>
  );
}
