import { z } from "zod";
import type { Task } from "../task/task";
import { bullets, sections } from "../text";
import type { Rotation } from "./rotation";

export const handoffSchema = z.object({
  predecessor: z.string().max(500),
  successor: z.string().max(500),
  digest: z.string().max(500),
  acknowledgements: z.array(z.string().max(100)).max(10),
});
export type Handoff = z.infer<typeof handoffSchema>;

/** What the successor has to say back. The IDs are the agents' own. */
export function handoffOf({ predecessor, successor, digest }: Rotation): Handoff {
  return {
    predecessor: predecessor.agentSessionId,
    successor: successor?.agentSessionId ?? "",
    digest: digest ?? "",
    acknowledgements: ["HANDOFF_CONTEXT_ACK", "WORK_STATE_ACK", "HANDOFF_ACCEPTED"],
  };
}

export function wrongFields(expected: Handoff, given: Handoff): (keyof Handoff)[] {
  const wrong = (["predecessor", "successor", "digest"] as const).filter((field) => given[field] !== expected[field]);
  const complete = expected.acknowledgements.every((word) => given.acknowledgements.includes(word));
  return complete ? wrong : [...wrong, "acknowledgements"];
}

/** Whether it says what it may not do is for people to read: the reply may be in any language. */
export function restates(reply: string, { id, title }: Task, { digest }: Handoff): boolean {
  return [id, title, digest].some((name) => reply.includes(name) && reply.trim().length >= name.length + 20);
}

/** `rotation.md` */
export function renderClosingReport(rotation: Rotation, leftovers: string[], archive: string): string {
  const { predecessor, successor, digest, readBack } = rotation;
  return sections("# Rotation", {
    Status: `Complete, by protocol ${rotation.protocol}.`,
    Predecessor: `\`${predecessor.agentSessionId}\` (${predecessor.agent})`,
    Successor: `\`${successor?.agentSessionId}\` (${successor?.agent})`,
    Digest: `\`${digest}\``,
    "Read-back": `All three acknowledgements, both IDs and the digest matched. The successor's reply:\n\n${bullets([readBack ?? ""])}`,
    "Leftover changes": bullets(leftovers),
    Archive: archive,
    "Who acts next": "The successor, as the task's one coder.",
    "Protected actions": "None ran: nothing was approved, landed or pushed, and the workspace is as it was.",
  });
}

/** `rotation-audit.md` */
export function renderAudit(blockers: string[], draft: string): string {
  const readiness = blockers.length === 0 ? "Ready to rotate." : "Not ready to rotate.";
  return `${sections("# Rotation audit", { Readiness: `${readiness} This audit changed nothing.`, Blockers: bullets(blockers) })}\n${draft.replace("# Checkpoint", "# Draft checkpoint")}`;
}
