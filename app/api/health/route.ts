import { errorResponse } from "@/app/api/_http/errors";
import { health } from "@/lib/queries/health";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return health().then((answer) => Response.json(answer), errorResponse);
}
