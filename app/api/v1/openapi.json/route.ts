import { handler } from "@/app/api/_http/handler";
import { openApi } from "@/app/api/_openapi/document";

export const GET = handler(async () => openApi());
