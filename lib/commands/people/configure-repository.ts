import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { concernsInspection, outdatesDetection, withChanges } from "@/lib/domain/onboarding/change";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { type Overrides, overridesSchema } from "@/lib/domain/settings";
import { statesWithTurn } from "@/lib/domain/task/states";
import { textSchema } from "@/lib/domain/text";
import { audit } from "@/lib/store/audit";
import { type Transaction, transaction } from "@/lib/store/database";
import { enqueue, openJobs } from "@/lib/store/jobs";
import { loadRepository, type Repository, settingsOf } from "@/lib/store/repositories";
import { type Admin, requireAdmin } from "./admin";

const path = textSchema(4000, "give the path of a git repository on the runner's machine");
const runner = textSchema(200, "give the runner's name").optional();
const name = textSchema(100, "give the repository a name").regex(
  /^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u,
  "a name holds letters, digits, spaces, dots, dashes and underscores",
);
export const additionSchema = z.strictObject({ name, path, runner, settings: overridesSchema.default({}) });
export const changeSchema = z.strictObject({ path: path.optional(), runner, settings: overridesSchema.optional() });

/** Setting one field of these fills in the others, which the audit log must not take for changes. */
const FILLED_IN = overridesSchema.parse({
  ...{ acceptance: {}, supervision: {}, budget: {}, outside: {}, homeInputs: {}, planningFolders: {} },
  paused: false,
});

/** The worker inspects it, since the web process runs no git; the result is the repository's `detected` or `problem`. */
export async function addRepository(admin: Admin, body: unknown): Promise<{ name: string }> {
  const by = requireAdmin(admin);
  const { settings, ...row } = parseInput(additionSchema, body);
  refuseRawCommands(admin, settings);
  return transaction((tx) => insert(tx, by, { ...row, overrides: JSON.stringify(settings) }));
}

/** The worker copies the sample into the data folder. */
export async function addSample(admin: Admin): Promise<{ name: string }> {
  const by = requireAdmin(admin);
  const overrides = JSON.stringify({ agents: { planner: "sample", coder: "sample", reviewer: "sample" } });
  return transaction(async (tx) => {
    const existing = await tx.repository.findFirst({ where: { sample: true }, select: { name: true } });
    return existing ?? insert(tx, by, { name: "sample", path: "", overrides, sample: true });
  });
}

/** What `settings` leave out stays as it is. With no `settings`, it asks the build again. */
export async function changeRepository(admin: Admin, name: string, body: unknown): Promise<{ name: string }> {
  const by = requireAdmin(admin);
  const { settings, ...place } = parseInput(changeSchema, body);
  refuseRawCommands(admin, settings);
  return transaction(async (tx) => {
    const old = await loadRepository(tx, { name });
    // As they were sent, since parsing has filled in a default for each field that was left out.
    const overrides = withChanges(old.overrides, (body as { settings?: object }).settings ?? {});
    const { path = old.path, runner = old.runner } = place;
    if (runner !== old.runner) await requireNoOpenTask(tx, old);
    const inForce = settingsOf(old);
    const asksAgain =
      !settings || path !== old.path || runner !== old.runner || (inForce && outdatesDetection(inForce, settings));
    const inspects = asksAgain || concernsInspection(old.overrides, overrides);
    const forgotten = { ...(inspects && { problem: null }), ...(asksAgain && { detected: null, trial: null }) };
    await tx.repository.update({
      where: { name },
      data: { path, runner, overrides: JSON.stringify(overrides), ...forgotten },
    });
    const before = { path: old.path, runner: old.runner ?? undefined, ...FILLED_IN, ...old.overrides };
    const after = { ...before, ...place, ...overrides };
    if (!isDeepStrictEqual(before, after)) await audit(tx, by, "repository.changed", name, before, after);
    if (inspects) await enqueue(tx, { kind: "inspect", repositoryId: old.id });
    return { name };
  });
}

/** Builds the target branch as a task would, so that the first task finds its baseline done. */
export async function requestBaseline(admin: Admin, name: string): Promise<void> {
  requireAdmin(admin);
  await transaction(async (tx) => {
    const { id } = await loadRepository(tx, { name });
    const trial = JSON.stringify({ id: randomUUID(), state: "waiting" });
    await tx.repository.update({ where: { id }, data: { trial } });
    await enqueue(tx, { kind: "inspect", repositoryId: id, baseline: true });
  });
}

export async function removeRepository(admin: Admin, name: string): Promise<void> {
  const by = requireAdmin(admin);
  await transaction(async (tx) => {
    const { id, path, overrides } = await loadRepository(tx, { name });
    if (await tx.task.findFirst({ where: { repositoryId: id }, select: { id: true } })) {
      throw new Fault("conflict.repository", `${name} has tasks, whose record is kept, so it cannot be removed.`);
    }
    await tx.repository.delete({ where: { id } });
    await tx.logChunk.deleteMany({ where: { taskId: id } });
    await audit(tx, by, "repository.removed", name, { path, ...overrides }, null);
  });
}

/** An admin's session must not be enough to run a command of one's own on the runner. */
function refuseRawCommands(admin: Admin, { toolchain }: Overrides = {}): void {
  if (!("via" in admin) || !toolchain || toolchain.kind === "gradle") return;
  const fix = "run `countersign repo set NAME --settings FILE` on the server";
  throw new Fault("forbidden.command_line", `Raw commands are set from the command line only; ${fix}.`);
}

async function requireNoOpenTask(tx: Transaction, { id, name, runner }: Repository): Promise<void> {
  // An ended task may still be publishing, or saving an abort.
  const working = (await openJobs(undefined, tx)).flatMap(({ job }) => ("taskId" in job ? job.taskId : []));
  const where = { repositoryId: id, OR: [{ state: { notIn: statesWithTurn("final") } }, { id: { in: working } }] };
  const open = runner && (await tx.task.findFirst({ where, select: { id: true } }));
  if (!open) return;
  const fix = "finish or abort its tasks, or remove that runner if it is gone, then move it";
  throw new Fault("conflict.repository", `${name} has open work on the runner ${runner}, such as ${open.id}; ${fix}.`);
}

async function insert(
  tx: Transaction,
  by: string,
  row: { name: string; path: string; overrides: string; runner?: string; sample?: boolean },
): Promise<{ name: string }> {
  const { name, path, runner } = row;
  if (await tx.repository.findUnique({ where: { name } })) {
    throw new Fault("conflict.repository", `A repository named ${name} exists already; choose another name.`);
  }
  const id = randomUUID();
  await tx.repository.create({ data: { id, ...row } });
  await audit(tx, by, "repository.added", name, null, { path, runner, ...JSON.parse(row.overrides) });
  await enqueue(tx, { kind: "inspect", repositoryId: id });
  return { name };
}
