import type { EvidenceName } from "@/lib/domain/evidence/evidence";
import { type Receipt, withoutNarrative } from "@/lib/domain/review/receipt";
import type { Task } from "@/lib/domain/task/task";
import { jsonText } from "@/lib/domain/text";
import { database } from "./database";
import { evidenceBytes, evidenceText } from "./evidence";
import { loadTask } from "./tasks";

/** Everything that the reviewer is given, by name. */
export type Bundle = Record<string, string>;

/** An allowlist, so that new evidence stays away from the reviewer until it is named here. */
const SHOWN: EvidenceName[] = [
  "contract.json",
  "plan.md",
  "report.md",
  "diff.patch",
  "test-output.md",
  "safety-report.json",
  "chain-evidence.json",
];

export async function bundleOf(task: Task): Promise<Bundle> {
  const bundle: Bundle = {};
  for (const name of SHOWN) {
    const text = await evidenceText(task, name);
    if (text !== null) bundle[name] = text;
  }
  if (task.findings.length > 0) bundle["earlier-findings.json"] = jsonText(task.findings);
  const comments = await commentsOn(task);
  if (comments.length > 0) bundle["comments.json"] = jsonText(comments);
  return bundle;
}

/** Only against the receipts that came before a comment: a coder that repeats a request must not erase it. */
async function commentsOn(task: Task): Promise<object[]> {
  const receipts = task.notes.length > 0 ? await receiptsOf(task) : [];
  return task.notes.map(({ by, to, questions, finding, lines, text, at }) => {
    const earlier = receipts.filter((receipt) => receipt.at <= at);
    const onLines = lines?.map((line) => ({ ...line, text: withoutNarrative(line.text, earlier) }));
    return { by: by.name, to, answering: questions, finding, text: withoutNarrative(text, earlier), lines: onLines };
  });
}

/** Its predecessors' too, since it has their notes and their work. */
async function receiptsOf({ evidence, predecessor }: Task): Promise<(Receipt & { at: string })[]> {
  const refs = evidence.filter(({ name }) => name === "receipt.json");
  const own = await Promise.all(
    refs.map(async (ref) => ({ ...JSON.parse(`${await evidenceBytes(ref)}`), at: ref.at })),
  );
  return predecessor ? [...own, ...(await receiptsOf(await loadTask(await database(), predecessor.id)))] : own;
}
