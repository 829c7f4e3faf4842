"use client";

import { MessageSquare, ThumbsDown, ThumbsUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, use } from "react";
import { api } from "@/app/_client/api";
import { useComposition } from "@/app/_client/use-composition";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Composer } from "@/app/_ui/composer";
import { FormDialog } from "@/app/_ui/form-dialog";
import { ErrorNotice } from "@/app/_ui/notice";
import type { TaskSummary } from "@/lib/queries/task";
import { HeldContext } from "../_frame/hold";

interface Props {
  taskId: string;
  finding: { id: string; title: string };
  agreed: boolean;
  /** What a dispute would do now; null for someone who may not dispute. */
  disputeEffect: string | null;
}

export function FindingActions({ taskId, finding: { id, title }, agreed, disputeEffect }: Props): ReactNode {
  const router = useRouter();
  // There is none on the list of reviews.
  const held = use(HeldContext);
  const { props, text, attachmentIds, clear } = useComposition(`${taskId}:finding:${id}:`);
  const post = (body: object): Promise<TaskSummary> => api("POST", `/tasks/${taskId}/comments`, body);
  const write = async (stance?: "dispute"): Promise<void> => {
    const send = (): Promise<TaskSummary> => post({ text, attachments: attachmentIds, finding: { id, stance } });
    await (held && stance ? held.perform(send, `You disputed ${id}.`) : send().then(() => router.refresh()));
    clear();
  };
  const agreeing = useSubmit(() => post({ finding: { id, stance: "agree" } }).then(() => router.refresh()));
  const quoted = <p className="border-l-2 pl-3">{title}</p>;
  return (
    <form onSubmit={agreeing.submit} className="space-y-2">
      <div className="-ml-2 flex flex-wrap text-xs [&>button]:px-2">
        <Button type="submit" look="quiet" disabled={agreed || agreeing.pending}>
          <ThumbsUp /> {agreed ? "Agreed" : "Agree"}
        </Button>
        {disputeEffect && (
          <FormDialog
            trigger={
              <Button look="quiet" disabled={held?.spent}>
                <ThumbsDown /> Dispute…
              </Button>
            }
            title={`Dispute ${id} of ${taskId}`}
            description={disputeEffect}
            confirm="Dispute the finding"
            barred={held?.overtaken}
            onConfirm={() => write("dispute")}
          >
            {quoted}
            <Composer {...props} label="Why is it wrong?" required />
          </FormDialog>
        )}
        <FormDialog
          trigger={
            <Button look="quiet">
              <MessageSquare /> Reply…
            </Button>
          }
          title={`Reply to ${id} of ${taskId}`}
          description="Agents read it when they next have the turn. It decides nothing."
          confirm="Reply"
          onConfirm={() => write()}
        >
          {quoted}
          <Composer {...props} label="Your reply" required />
        </FormDialog>
      </div>
      <ErrorNotice message={agreeing.error} />
    </form>
  );
}
