import Link from "next/link";
import type { ReactNode } from "react";
import { type Caller, hasRole } from "@/lib/domain/people";
import { timeInWords } from "@/lib/domain/schedule/schedule";
import { turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { dependenciesOfTask } from "@/lib/queries/schedule";
import { Reschedule } from "./reschedule";

/** For the line of facts under a task's title. */
export async function ScheduleFacts({ task, person }: { task: Task; person: Caller }): Promise<ReactNode> {
  const { priority, notBefore, dependsOn } = task;
  const mayChange = hasRole(person, "member") && turnOf(task.state) !== "final";
  return (
    <>
      {priority !== 0 && <span>Priority {priority}</span>}
      {notBefore && <span>Not before {timeInWords(notBefore)}</span>}
      {(await dependenciesOfTask(task)).map(({ id, title }) => (
        <Link key={id} href={`/tasks/${id}`} prefetch={false} className="link" title={title}>
          After {id}
        </Link>
      ))}
      {mayChange && <Reschedule taskId={task.id} schedule={{ priority, notBefore, dependsOn }} />}
    </>
  );
}
