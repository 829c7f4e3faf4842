import { handler } from "@/app/api/_http/handler";
import { readTaskFile } from "@/lib/queries/files";

export const GET = handler<{ id: string; sha: string }>(async ({ params }) => {
  const { bytes, type } = await readTaskFile(params.id, params.sha);
  return new Response(new Uint8Array(bytes), {
    headers: {
      "Content-Type": type,
      "X-Content-Type-Options": "nosniff",
      // The address is the hash, so the bytes never change.
      "Cache-Control": "private, max-age=86400, immutable",
    },
  });
});
