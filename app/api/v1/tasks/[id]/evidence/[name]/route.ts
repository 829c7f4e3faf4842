import { fileResponse } from "@/app/api/_http/file";
import { handler } from "@/app/api/_http/handler";
import { readEvidence } from "@/lib/queries/evidence";

export const GET = handler<{ id: string; name: string }>(async ({ caller, params, query }) => {
  const { ref, bytes } = await readEvidence(caller, params.id, params.name, query);
  return fileResponse(bytes, ref.name);
});
