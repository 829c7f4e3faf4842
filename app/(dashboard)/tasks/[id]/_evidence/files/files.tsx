import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/app/_ui/button";
import type { Task } from "@/lib/domain/task/task";
import { Piece } from "./piece";

export function Files({ task }: { task: Task }): ReactNode {
  return (
    <>
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted">Newest first. Each file is checked against its SHA-256 whenever it is read.</p>
        <a href={`/api/v1/tasks/${task.id}/evidence.zip`} className={buttonClass()}>
          <Download /> Download all
        </a>
      </div>
      <ul className="panel divide-y">
        {task.evidence.toReversed().map((piece) => (
          <Piece key={`${piece.name} ${piece.at}`} taskId={task.id} piece={piece} />
        ))}
      </ul>
    </>
  );
}
