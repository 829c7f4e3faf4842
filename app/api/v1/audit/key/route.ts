import { fileResponse } from "@/app/api/_http/file";
import { handler } from "@/app/api/_http/handler";
import { publicKeys } from "@/lib/queries/audit/records";

export const GET = handler(async () => fileResponse(Buffer.from(await publicKeys()), "countersign.pub"));
