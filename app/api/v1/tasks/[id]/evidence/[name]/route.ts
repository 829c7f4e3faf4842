import { fileResponse } from "@/app/api/_http/file";
import { handler } from "@/app/api/_http/handler";
import { readEvidence } from "@/lib/queries/evidence";

export const GET = handler<{ id: string; name: string }>(async ({ params, query }) => {
  const { ref, bytes } = await readEvidence(params.id, params.name, query);
  return fileResponse(bytes, ref.name);
});
