import type { ContentBlock, SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Activity } from "@/lib/domain/activity";

const longestText = 100_000;

/** The inputs that say most about a tool call, best first. */
const tellingInputs = ["command", "pattern", "filePath", "file_path", "path"];

/** Turns what an agent sends into activity that a person can read. */
export class Narrator {
  /** Calls that have not ended. An update carries only the fields that changed. */
  private readonly calls = new Map<string, ToolCallUpdate & { told?: boolean }>();

  constructor(private readonly onActivity: (activity: Activity) => void) {}

  update(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        this.tell("message", textOf(update.content));
        break;
      case "agent_thought_chunk":
        this.tell("thought", textOf(update.content));
        break;
      case "tool_call":
      case "tool_call_update":
        this.toolCall(update);
    }
  }

  strayLine(line: string): void {
    this.tell("output", `${line}\n`);
  }

  /** A call is told once, as soon as its input is known, and again if it fails. */
  private toolCall(update: ToolCallUpdate): void {
    const known = this.calls.get(update.toolCallId);
    const call = { ...known, ...update, title: update.title ?? known?.title };
    if (!call.told && ((call.status ?? "pending") !== "pending" || tellingInput(call))) {
      call.told = true;
      this.tell("tool", describe(call));
    }
    if (call.status === "failed") this.tell("tool", `${describe(call)} failed. ${outputOf(call)}`.trim());
    if (call.status === "failed" || call.status === "completed") this.calls.delete(call.toolCallId);
    else this.calls.set(call.toolCallId, call);
  }

  private tell(kind: Activity["kind"], text: string): void {
    const leftOut = text.length - longestText;
    // The cut falls between words: redaction, which comes later, would not know half of a secret.
    const shown = leftOut > 0 ? `${wholeWords(text.slice(0, longestText))}[too long: the rest is left out]\n` : text;
    if (shown !== "") this.onActivity({ kind, text: shown });
  }
}

function wholeWords(text: string): string {
  return text.slice(0, Math.max(text.lastIndexOf(" "), text.lastIndexOf("\n")) + 1);
}

function describe(call: ToolCallUpdate): string {
  const title = call.title ?? call.kind ?? "tool";
  const subject = tellingInput(call) ?? call.locations?.[0]?.path;
  return subject && !title.includes(subject) ? `${title} ${subject}` : title;
}

function tellingInput({ rawInput }: ToolCallUpdate): string | undefined {
  const input: Record<string, unknown> = Object(rawInput);
  return tellingInputs.map((name) => input[name]).find((value) => typeof value === "string");
}

function outputOf({ content }: ToolCallUpdate): string {
  return (content ?? []).flatMap((part) => (part.type === "content" ? textOf(part.content) : [])).join("\n");
}

export function textOf(block: ContentBlock): string {
  return block.type === "text" ? block.text : `[${block.type}]`;
}
