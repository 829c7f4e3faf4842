import { Fault } from "@/lib/domain/reasons";

/** Above the longest request, even with every character escaped. */
const MOST_BYTES = 1024 * 1024;

/** Stops reading at the limit, whatever `Content-Length` claims. */
export async function jsonBody(request: Request): Promise<unknown> {
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Fault("limit.body", "The body is larger than the limit of 1 MiB.");
      controller.enqueue(chunk);
    },
  });
  // Cancelling the source would drop the connection before the refusal is sent.
  const text = await new Response(request.body?.pipeThrough(limiter, { preventCancel: true })).text();
  try {
    return JSON.parse(text);
  } catch {
    throw new Fault("input.json", "The body is not valid JSON; send a JSON object.");
  }
}
