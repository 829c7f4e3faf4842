import { z } from "zod";
import { fenced } from "@/lib/domain/text";
import type { Bundle } from "@/lib/store/bundle";
import { type Tool, tool } from "@/workers/agents/tools";
import { ok, refused } from "./answers";

/** Under the size at which agent programs cut a tool's answer short. */
const PAGE = 30_000;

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
