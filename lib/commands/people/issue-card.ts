import { randomBytes } from "node:crypto";
import { z } from "zod";
import { acceptanceRequest, type PasskeyRequest } from "@/lib/auth/passkeys/requests";
import { type Binding, bindingOf } from "@/lib/domain/approvals/binding";
import { closedGate } from "@/lib/domain/approvals/decide-gate";
import { type Gate, gateSchema } from "@/lib/domain/approvals/decision";
import { barredFromGate, needsRedWaiver, waiversNeeded } from "@/lib/domain/approvals/gates";
import { acceptanceChallenge, needsPasskey } from "@/lib/domain/approvals/passkey";
import type { Concern } from "@/lib/domain/evidence/reports";
import { sha256 } from "@/lib/domain/hash";
import type { Caller } from "@/lib/domain/people";
import type { Destination } from "@/lib/domain/publication/publication";
import { parseInput } from "@/lib/domain/reasons";
import { damageReason } from "@/lib/domain/review/finalizer";
import type { Task } from "@/lib/domain/task/task";
import { database, transaction } from "@/lib/store/database";
import { damagedEvidence } from "@/lib/store/evidence";
import { applyCommand, loadTask } from "@/lib/store/tasks";
import { refuseIf, requireBrowser } from "./require";

const LIFETIME_MS = 15 * 60_000;

export interface Card extends Binding {
  gate: Gate;
  nonce: string;
  expiresAt: string;
  taskId: string;
  repository: string;
  targetBranch: string | null;
  baseCommit: string | null;
  /** Approving takes `waiveRed: true`. */
  needsRedWaiver: boolean;
  /** Approving takes a written reason for each, in `waivers`. */
  needsWaivers: Concern[];
  /** Where publishing pushes to. */
  destination: Destination | null;
  /** Approving takes the browser's answer to this, in `passkey`. */
  passkey: PasskeyRequest | null;
}

/** `origin` is where the page was opened, to which a passkey is bound. */
export async function issueCard(caller: Caller, taskId: string, body: unknown, origin: string): Promise<Card> {
  requireBrowser(caller);
  const { gate } = parseInput(z.object({ gate: gateSchema }), body);
  const db = await database();
  const task = await loadTask(db, taskId);
  refuseIf(barredFromGate(task, caller, gate) ?? closedGate(task, gate));
  if (gate !== "abort") await blockIfDamaged(task, caller);

  const nonce = randomBytes(24).toString("base64url");
  const binding = bindingOf(task, gate);
  const expiresAt = new Date(Date.now() + LIFETIME_MS);
  await db.card.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  await db.card.create({ data: { nonceHash: sha256(nonce), userId: caller.id, taskId, gate, expiresAt, ...binding } });
  return {
    gate,
    ...binding,
    nonce,
    expiresAt: expiresAt.toISOString(),
    taskId,
    repository: task.repository.name,
    targetBranch: task.base?.branch ?? null,
    baseCommit: task.base?.commit ?? null,
    needsRedWaiver: needsRedWaiver(task, gate),
    needsWaivers: gate === "acceptance" ? waiversNeeded(task) : [],
    destination: task.publication?.destination ?? null,
    passkey: needsPasskey(task, gate)
      ? await acceptanceRequest(caller, acceptanceChallenge({ taskId, ...binding }, nonce), origin)
      : null,
  };
}

async function blockIfDamaged(task: Task, by: Caller): Promise<void> {
  const damaged = await damagedEvidence(task);
  if (damaged.length === 0) return;
  await transaction((tx) => applyCommand(tx, task.id, { type: "report-damage", by, damaged }));
  refuseIf(damageReason(damaged));
}
