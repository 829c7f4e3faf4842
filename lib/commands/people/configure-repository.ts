import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { overridesSchema } from "@/lib/domain/settings";
import { textSchema } from "@/lib/domain/text";
import { audit } from "@/lib/store/audit";
import { type Transaction, transaction } from "@/lib/store/database";
import { enqueue } from "@/lib/store/jobs";
import { loadRepository } from "@/lib/store/repositories";
import { type Admin, requireAdmin } from "./admin";

const pathSchema = textSchema(4000, "give the path of a git repository on the runner's machine");
const nameSchema = textSchema(100, "give the repository a name").regex(
  /^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u,
  "a name holds letters, digits, spaces, dots, dashes and underscores",
);
const additionSchema = z.strictObject({ name: nameSchema, path: pathSchema, settings: overridesSchema.default({}) });
const changeSchema = z.strictObject({ path: pathSchema.optional(), settings: overridesSchema.optional() });

/** Setting one field of these fills in the others, which the audit log must not take for changes. */
const FILLED_IN = overridesSchema.parse({ acceptance: {}, supervision: {} });

/** The worker inspects it, since the web process runs no git; the result is the repository's `detected` or `problem`. */
export async function addRepository(admin: Admin, body: unknown): Promise<{ name: string }> {
  const by = requireAdmin(admin);
  const { name, path, settings } = parseInput(additionSchema, body);
  return transaction((tx) => insert(tx, by, { name, path, overrides: JSON.stringify(settings) }));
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

/** `settings` replace those of the same name and leave the others. With nothing to change, it inspects again. */
export async function changeRepository(admin: Admin, name: string, body: unknown): Promise<{ name: string }> {
  const by = requireAdmin(admin);
  const { path, settings } = parseInput(changeSchema, body);
  return transaction(async (tx) => {
    const repository = await loadRepository(tx, { name });
    const overrides = JSON.stringify({ ...repository.overrides, ...settings });
    const asksAgain = !settings || (path ?? repository.path) !== repository.path;
    const data = { path, overrides, problem: null, detected: asksAgain ? null : undefined };
    await tx.repository.update({ where: { name }, data });
    const before = { path: repository.path, ...FILLED_IN, ...repository.overrides };
    const after = { ...before, path: path ?? repository.path, ...settings };
    if (!isDeepStrictEqual(before, after)) await audit(tx, by, "repository.changed", name, before, after);
    await enqueue(tx, { kind: "inspect", repositoryId: repository.id });
    return { name };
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
    await audit(tx, by, "repository.removed", name, { path, ...overrides }, null);
  });
}

async function insert(
  tx: Transaction,
  by: string,
  row: { name: string; path: string; overrides: string; sample?: boolean },
): Promise<{ name: string }> {
  if (await tx.repository.findUnique({ where: { name: row.name } })) {
    throw new Fault("conflict.repository", `A repository named ${row.name} exists already; choose another name.`);
  }
  const id = randomUUID();
  await tx.repository.create({ data: { id, ...row } });
  await audit(tx, by, "repository.added", row.name, null, { path: row.path, ...JSON.parse(row.overrides) });
  await enqueue(tx, { kind: "inspect", repositoryId: id });
  return { name: row.name };
}
