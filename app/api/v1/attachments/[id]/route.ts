import { fileResponse } from "@/app/api/_http/file";
import { handler } from "@/app/api/_http/handler";
import { readAttachment } from "@/lib/queries/attachment";

export const GET = handler<{ id: string }>(async ({ params }) => {
  const { type, bytes } = await readAttachment(params.id);
  const isImage = type.startsWith("image/");
  const response = fileResponse(bytes, `attachment.${isImage ? type.replace("image/", "") : "log"}`);
  if (isImage) response.headers.set("Content-Type", type);
  return response;
});
