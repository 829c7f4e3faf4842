import { Fault } from "@/lib/domain/reasons";

const maxLineMegabytes = 32;
const newline = 0x0a;

/** Splits output into lines, and gives up on one that outgrows the limit. `readline` would buffer it without end. */
export async function* lines(output: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let pieces: Buffer[] = [];
  let size = 0;
  for await (const chunk of output) {
    for (let start = 0; start < chunk.length; ) {
      const found = chunk.indexOf(newline, start);
      const end = found === -1 ? chunk.length : found;
      pieces.push(chunk.subarray(start, end));
      size += end - start;
      if (size > maxLineMegabytes * 2 ** 20) throw lineTooLong();
      if (found !== -1) {
        yield Buffer.concat(pieces).toString();
        pieces = [];
        size = 0;
      }
      start = end + 1;
    }
  }
  if (size > 0) yield Buffer.concat(pieces).toString();
}

function lineTooLong(): Fault {
  return new Fault(
    "agent.line_too_long",
    `The agent printed a line of more than ${maxLineMegabytes} MB and was stopped: retry, or choose another agent if it happens again.`,
  );
}
