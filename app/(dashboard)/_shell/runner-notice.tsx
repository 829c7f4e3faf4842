import Link from "next/link";
import type { ReactNode } from "react";
import { Notice } from "@/app/_ui/notice";
import { Statement } from "@/app/_ui/prose";
import { listOf } from "@/lib/domain/text";
import { listRunners } from "@/lib/queries/runner";

export async function RunnerNotice(): Promise<ReactNode> {
  const runners = await listRunners();
  const offline = runners.filter(({ online }) => !online).map(({ name }) => name);
  if (offline.length === runners.length) {
    return (
      <Notice
        tone="warn"
        role="status"
        title={offline.length > 1 ? "All runners are offline" : "The runner is offline"}
      >
        <Statement text="Requests and decisions are kept, and work goes on when it is back. `countersign start` runs it beside the dashboard, and `countersign worker` alone." />
      </Notice>
    );
  }
  return (
    <>
      {offline.length > 0 && (
        <Notice tone="warn" role="status" title={`Offline: ${listOf(offline)}`}>
          <p>
            Tasks in the repositories of an offline runner wait until it is back. See{" "}
            <Link href="/runners" prefetch={false} className="link">
              Runners
            </Link>
            .
          </p>
        </Notice>
      )}
      {runners.map(
        ({ name, online, problem }) =>
          online &&
          problem && (
            <Notice key={name} tone="warn" role="status" title={`The runner ${name} cannot work`}>
              <Statement text={problem.message} />
            </Notice>
          ),
      )}
    </>
  );
}
