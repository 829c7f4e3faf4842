import { bodyBytes } from "@/app/api/_http/body";
import { handler } from "@/app/api/_http/handler";
import { attachFile, LARGEST_ATTACHMENT } from "@/lib/commands/people/attach-file";

/** The body is the file itself. */
export const POST = handler(
  async ({ caller, query, request }) =>
    attachFile(caller, query.name ?? "", await bodyBytes(request, LARGEST_ATTACHMENT)),
  201,
);
