import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { Notice } from "@/app/_ui/notice";
import { isFault } from "@/lib/domain/reasons";
import { damageReason } from "@/lib/domain/review/finalizer";
import { type TaskRecord, taskRecord } from "@/lib/queries/task-record";
import { Asked } from "./_asked/asked";
import { DecisionBar } from "./_decide/decision-bar";
import { Discussion } from "./_discussion/discussion";
import { Evidence } from "./_evidence/evidence";
import { Header } from "./_frame/header";
import { Hold } from "./_frame/hold";
import { momentOf } from "./_frame/moment";
import { Stepper } from "./_frame/stepper";
import { Coder } from "./_supervision/coder";

interface Props {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await load((await params).id)).task.title };
}

/** The state in words, what is asked, and the evidence for it, in that order. */
export default async function TaskPage({ params }: Props): Promise<ReactNode> {
  const { id } = await params;
  const person = await requirePerson(`/tasks/${id}`);
  const record = await load(id);
  const { task, damaged } = record;
  const moment = momentOf(record);
  return (
    <Hold key={id} moment={moment}>
      <div className="space-y-5">
        <Header task={task} person={person} />
        <Stepper task={task} />
        {task.waiting && <Notice tone="neutral" title={task.waiting} />}
        {damaged.length > 0 && !task.stop?.code.startsWith("evidence.") && (
          <Notice tone="bad" title={damageReason(damaged).message} />
        )}
        <Asked key={`asked ${moment.stamp}`} record={record} person={person} />
        <Coder record={record} person={person} />
        <Evidence record={record} />
        <Discussion task={task} person={person} />
        <DecisionBar key={moment.stamp} task={task} person={person} />
      </div>
    </Hold>
  );
}

const load = cache(async (id: string): Promise<TaskRecord> => {
  return taskRecord(id, await requirePerson(`/tasks/${id}`)).catch((error: unknown) =>
    isFault(error) && error.code === "missing.task" ? notFound() : Promise.reject(error),
  );
});
