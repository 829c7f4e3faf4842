import type { ReactNode } from "react";
import { Statements } from "@/app/_ui/prose";
import { type Caller, hasRole } from "@/lib/domain/people";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Conversation } from "../_evidence/conversation";
import { Publication } from "../_publication/publication";
import { AcceptanceCard } from "./acceptance/card";
import { AnswerForm } from "./answer-form";
import { Card } from "./card";
import { Outcome } from "./outcome";
import { ContractCard, ProposalCard } from "./planning/cards";
import { Stop } from "./stop";

export function Asked({ record, person }: { record: TaskRecord; person: Caller }): ReactNode {
  const { task } = record;
  if (task.publication) return <Publication task={task} publication={task.publication} person={person} />;
  if (task.stop) return <Stop task={task} stop={task.stop} person={person} />;
  switch (task.state) {
    case "NEEDS_INPUT":
      return (
        <Card title="The planner asks">
          <div className="space-y-4 p-4">
            <Conversation task={task} />
            <div className="font-medium">
              <Statements items={task.questions} numbered />
            </div>
            {hasRole(person, "member") && <AnswerForm taskId={task.id} />}
          </div>
        </Card>
      );
    case "PROPOSAL_REVIEW":
      return <ProposalCard record={record} />;
    case "CONTRACT_REVIEW":
      return <ContractCard record={record} />;
    case "AWAITING_HUMAN":
      return <AcceptanceCard record={record} />;
    default:
      return <Outcome record={record} />;
  }
}
