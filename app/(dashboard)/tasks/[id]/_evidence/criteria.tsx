import type { ReactNode } from "react";
import { Fact } from "@/app/_ui/mark";
import { Statement } from "@/app/_ui/prose";
import { TEXT } from "@/app/_ui/tone";
import type { Task } from "@/lib/domain/task/task";

const RESULTS = { met: ["good", "Met"], unmet: ["bad", "Not met"], unverified: ["warn", "Unverified"] } as const;

export function Criteria({ task: { verdict, contract } }: { task: Pick<Task, "verdict" | "contract"> }): ReactNode {
  return (
    <ol className="space-y-2">
      {verdict?.criteria.map(({ index, result, note }) => {
        const [tone, word] = RESULTS[result];
        return (
          <Fact key={index} tone={tone}>
            <Statement text={contract?.acceptanceCriteria[index - 1] ?? ""} />
            <p className="text-muted">
              <span className={TEXT[tone]}>{word}.</span> <Statement text={note} />
            </p>
          </Fact>
        );
      })}
    </ol>
  );
}
