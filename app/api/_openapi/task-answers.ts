import { z } from "zod";
import { gateSchema } from "@/lib/domain/approvals/decision";
import { profileSchema } from "@/lib/domain/contract/proposal";
import { STAGES, type Stage } from "@/lib/domain/publication/publication";
import { STATE_NAMES } from "@/lib/domain/task/states";
import { actionSchema } from "@/lib/domain/task/stops";
import type { TaskSummary } from "@/lib/queries/task";

export const time = z.iso.datetime();
export const reason = z.object({ code: z.string().describe("family.detail"), message: z.string() });
const text = z.string();
const named = z.object({ id: text, name: text, email: text });

const publication = z.object({
  destination: z.object({ remote: text, url: text, branch: text, target: text }),
  stage: z.enum(Object.keys(STAGES) as Stage[]),
  pushed: z.boolean(),
  pullRequest: z.object({ number: z.int(), url: text.nullable(), state: text }).nullable(),
  mergeCommit: text.nullable(),
});

const Task = z.object({
  id: text.regex(/^TASK-[A-Z0-9-]+$/),
  title: text,
  state: z.enum(STATE_NAMES),
  turn: z.enum(["person", "machine", "stopped", "final"]).describe("Whose turn it is."),
  words: text.describe("The state in words."),
  round: z.int(),
  reason: reason.nullable().describe("Why it has stopped."),
  waiting: text.nullable().describe("Why the runner is not working on it, though a machine has the turn."),
  diffSha: text.nullable(),
  commit: text.nullable().describe("The commit that landed."),
  repo: text,
  targetBranch: text.nullable(),
  profile: profileSchema,
  requester: named,
  assignee: named.nullable(),
  dependsOn: z.array(text),
  priority: z.int(),
  notBefore: time.nullable(),
  gate: gateSchema.nullable().describe("The gate that is open."),
  questions: z.array(text).describe("The planner's, while it waits for answers."),
  actions: z.array(actionSchema).describe("Those that apply now."),
  predecessorId: text.nullable(),
  successorId: text.nullable(),
  followsUp: text.nullable().describe("The task whose pull request it follows up."),
  publication: publication.nullable().describe('Only with landing: "branch".'),
  fileCount: z.int().nullable().describe("Null until work is sealed."),
  scripted: z.boolean().describe("The scripted agent, and no model, played a role in it."),
  unsandboxed: z.boolean().describe("A step ran with the sandbox off."),
  attempt: z.int().describe("It rises with every move."),
  createdAt: time,
  stateSince: time,
} satisfies Record<keyof TaskSummary, z.ZodType>);

const details = z.object({
  stopDetail: text.nullable().describe("Longer text behind the reason, such as a build's output."),
  rotation: z.object({ id: text, step: z.int(), agent: text.nullable() }).nullable(),
  rotationModes: z.array(text),
  spent: z.object({ minutes: z.number(), turns: z.number(), tokens: z.number(), cost: z.number() }),
});

const piece = z.object({
  name: text,
  producer: text,
  round: z.int(),
  sha: text.describe("The SHA-256 of its bytes."),
  size: z.int(),
  diffSha: text.nullable().describe("The diff that was sealed when it was stored."),
  at: time,
});

const deed = z.object({
  version: z.int(),
  type: text,
  at: time,
  hash: text.describe("Its link in the task's hash chain."),
  who: text,
  did: text,
  quote: text.optional(),
  diffSha: text.nullish(),
  subjectSha: text.optional(),
  commit: text.optional(),
});

const entry = z.object({ source: text, kind: text, text, at: time });

export const TASK_ANSWERS = {
  Task,
  TaskInFull: Task.extend(details.partial().shape).describe("A review token gets only the fields of a Task."),
  TaskList: z.object({ items: z.array(Task), nextCursor: text.nullable() }),
  Card: z.object({
    gate: gateSchema,
    diffSha: text,
    subjectSha: text,
    nonce: text.describe("It works once, for you alone."),
    expiresAt: time,
    taskId: text,
    repository: text,
    targetBranch: text.nullable(),
    baseCommit: text.nullable(),
    needsRedWaiver: z.boolean().describe("Approving takes waiveRed: true."),
    needsWaivers: z.array(z.object({ id: text, message: text })).describe("Approving takes a reason for each."),
    destination: publication.shape.destination.nullable().describe("Where publishing pushes to."),
    passkey: z.looseObject({}).nullable().describe("Approving takes the browser's answer to this, in passkey."),
  }),
  EvidenceList: z.object({ items: z.array(piece) }),
  History: z.object({ items: z.array(deed) }),
  Activity: z.object({
    items: z.array(z.object({ id: z.int(), entries: z.array(entry) })).describe("Chunks, oldest first."),
    more: z.boolean().describe("Chunks were left out: later ones with after, earlier ones without."),
    newest: z.object({ id: z.int(), at: time.optional() }).nullable(),
    withheld: z.boolean().describe("The coder's words are left out until you have decided."),
  }),
  NextItem: z.object({ left: z.object({ id: text, title: text, did: text.nullable() }), nextId: text.nullable() }),
  Attachment: z.object({ id: z.uuid(), name: text, type: text, size: z.int(), sha: text }),
};
