"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { goToNextItem } from "@/app/_client/next-item";
import { forgetDrafts } from "@/app/_client/use-draft";
import { Button, LinkButton } from "@/app/_ui/button";
import { DraftArea } from "@/app/_ui/draft-area";
import { Checkbox } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { Notice } from "@/app/_ui/notice";
import type { Card } from "@/lib/commands/people/issue-card";
import type { Concern } from "@/lib/domain/evidence/reports";
import { count } from "@/lib/domain/text";
import { useLineDrafts } from "../_evidence/changes/use-line-drafts";
import { useHeld } from "../_frame/hold";
import { type Choice, decideOn, takeCard } from "./card";
import { NamedSubject } from "./named-subject";
import { PasskeyNotice } from "./passkey-notice";
import { RequestChanges } from "./request-changes";
import type { Subject } from "./subject";

const WORDS = {
  proposal: {
    verb: "Approve",
    noun: "proposal",
    told: "You approved the proposal.",
    change: "The planner reads this, and proposes again.",
  },
  contract: {
    verb: "Approve",
    noun: "contract",
    told: "You approved the contract.",
    change: "A sealed contract is never edited, so a new task takes over, from this proposal and your comment.",
  },
  acceptance: {
    verb: "Accept",
    noun: "result",
    told: "You accepted the result.",
    change: "The same coder session reads this, in a new round that is proved and reviewed again.",
  },
};

interface Props {
  subject: Subject & { gate: keyof typeof WORDS };
  personId: string;
  consequence: string;
  /** Why this approver may only request changes. */
  barred?: string;
  needsRedWaiver: boolean;
  waivers: Concern[];
}

export function Decide({ personId, consequence, barred, needsRedWaiver, waivers, ...props }: Props): ReactNode {
  // The parent's key changes with the hashes, so the first subject holds for as long as this is mounted.
  const [subject] = useState(props.subject);
  const [card, setCard] = useState<Card>();
  const { overtaken, spent, perform } = useHeld();
  const { verb, noun, told, change } = WORDS[subject.gate];
  const router = useRouter();
  const lines = useLineDrafts(personId, subject.taskId);
  const drafts = `${subject.taskId}:${subject.gate}:`;

  // Taking a card checks the evidence against its hashes. If it is refused, deciding asks again and shows why.
  useEffect(() => void takeCard(subject).then(setCard, () => {}), [subject]);

  const decide = async (choice: Choice, sentence: string): Promise<void> => {
    await perform(() => decideOn(subject, choice, card), sentence);
    forgetDrafts(drafts);
    lines.remove(lines.all);
    // An approved proposal's contract is this person's next item, and it opens here.
    if (subject.gate !== "proposal" || choice.decision !== "approve") await goToNextItem(router, subject.taskId);
  };
  const approve = (form: FormData): Promise<void> => {
    const written = Object.fromEntries(waivers.map(({ id }, at) => [id, String(form.get(`waiver-${at}`))]));
    const waived = { waiveRed: form.has("waiveRed") || undefined, waivers: waivers.length > 0 ? written : undefined };
    return decide({ decision: "approve", ...waived }, told);
  };
  return (
    <>
      <p className={`min-w-56 flex-1 text-muted ${barred ? "" : "max-sm:hidden"}`}>{barred ?? consequence}</p>
      <div className="flex gap-2 max-sm:w-full max-sm:[&>button]:flex-1">
        <LinkButton href="/" look="quiet" aria-label="Decide later">
          <span className="max-sm:hidden">Decide later</span>
          <span className="sm:hidden">Later</span>
        </LinkButton>
        <RequestChanges
          subject={subject}
          title={`Request changes to the ${noun}`}
          description={change}
          commentKey={`${drafts}comment`}
          lines={lines}
          onRequest={(choice) => decide(choice, "You requested changes.")}
        />
        <FormDialog
          trigger={
            <Button look="primary" data-key="a" disabled={spent || Boolean(barred)}>
              {verb}…
            </Button>
          }
          title={`${verb} this ${noun}`}
          description={consequence}
          confirm={`${verb} the ${noun}`}
          barred={overtaken}
          onConfirm={approve}
        >
          <NamedSubject subject={subject} />
          {card?.passkey && <PasskeyNotice asked={card.passkey} />}
          {lines.written.length > 0 && (
            <Notice tone="warn">
              Accepting discards your {count(lines.written.length, "line comment")}, which only a request for changes
              sends.
            </Notice>
          )}
          {needsRedWaiver && (
            <Checkbox
              name="waiveRed"
              label="I accept that no test will be proved to fail before this change."
              required
            />
          )}
          {waivers.map(({ id, message }, at) => (
            <DraftArea
              key={id}
              draft={`${drafts}waiver:${subject.subjectSha}:${id}`}
              label={message}
              hint="Write why you accept it anyway. The waiver is kept with your name."
              name={`waiver-${at}`}
              rows={2}
              required
            />
          ))}
        </FormDialog>
      </div>
    </>
  );
}
