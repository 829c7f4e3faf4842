import { z } from "zod";
import type { EvidenceName } from "@/lib/domain/evidence/evidence";
import { type Receipt, withoutNarrative } from "@/lib/domain/review/receipt";
import type { Task } from "@/lib/domain/task/task";
import { fenced, jsonText } from "@/lib/domain/text";
import { getTask } from "@/lib/queries/task";
import { evidenceBytes, evidenceText } from "@/lib/store/evidence";
import { type Tool, tool } from "@/workers/agents/tools";
import { ok, refused } from "./answers";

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

/** Under the size at which agent programs cut a tool's answer short. */
const PAGE = 30_000;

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

export function renderBundle(bundle: Bundle): string {
  const parts = Object.entries(bundle).map(([name, text]) => {
    const tooLong = `It has ${text.length} characters; read it with \`get_bundle\`.`;
    return `### ${name}\n\n${text.length > PAGE ? tooLong : fenced(text)}`;
  });
  return parts.join("\n\n");
}

export function bundleTool(bundle: Bundle): Tool {
  const names = Object.keys(bundle);
  const schema = z.object({
    name: z.string().optional().describe("Leave out to list the parts."),
    offset: z.int().min(0).default(0).describe("The last answer's nextOffset."),
  });
  return tool("get_bundle", "Reads a part of the bundle, a page at a time.", schema, async ({ name, offset }) => {
    if (name === undefined) return ok("Name one to read it.", { parts: names });
    const text = names.includes(name) ? bundle[name] : undefined;
    if (text === undefined)
      return refused([{ code: "review.no_such_part", message: `The parts are ${names.join(", ")}.` }]);
    const nextOffset = offset + PAGE < text.length ? offset + PAGE : null;
    return ok(nextOffset ? "There is more." : "That is the end.", {
      text: text.slice(offset, offset + PAGE),
      nextOffset,
    });
  });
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
  return predecessor ? [...own, ...(await receiptsOf(await getTask(predecessor.id)))] : own;
}
