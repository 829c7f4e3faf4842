import { Fault } from "@/lib/domain/reasons";

export const MIB = 2 ** 20;

/** Above the longest request, even with every character escaped. */
export const LARGEST_JSON = MIB;

export async function jsonBody(request: Request): Promise<unknown> {
  const text = new TextDecoder().decode(await bodyBytes(request, LARGEST_JSON));
  try {
    return JSON.parse(text);
  } catch {
    throw new Fault("input.json", "The body is not valid JSON; send a JSON object.");
  }
}

/** Stops reading at the limit, whatever `Content-Length` claims. */
export async function bodyBytes(request: Request, most: number): Promise<Uint8Array> {
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > most) throw new Fault("limit.body", `What was sent is larger than the limit of ${most / MIB} MiB.`);
      controller.enqueue(chunk);
    },
  });
  // Cancelling the source would drop the connection before the refusal is sent.
  return new Uint8Array(await new Response(request.body?.pipeThrough(limiter, { preventCancel: true })).arrayBuffer());
}
