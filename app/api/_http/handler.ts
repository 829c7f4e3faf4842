import { callerOf } from "@/lib/auth/caller";
import { secondsToWait } from "@/lib/auth/rate";
import type { Caller } from "@/lib/domain/people";
import { jsonBody } from "./body";
import { errorResponse, tooFastResponse } from "./errors";
import { requireScope } from "./scopes";

interface Call<Params> {
  caller: Caller;
  request: Request;
  params: Params;
  query: Record<string, string>;
  body(): Promise<unknown>;
}

type Handler<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

/** A route for signed-in callers. A token's scopes are checked here; each command checks the role that it takes. */
export function handler<Params = object>(
  answer: (call: Call<Params>) => Promise<object>,
  status = 200,
): Handler<Params> {
  return async (request, context) => {
    try {
      const caller = await callerOf(request);
      const wait = await secondsToWait(caller);
      if (wait > 0) return tooFastResponse(wait);
      const { pathname, searchParams } = new URL(request.url);
      requireScope(caller, request.method, pathname);
      const query = Object.fromEntries(searchParams);
      const result = await answer({
        caller,
        request,
        params: await context.params,
        query,
        body: () => jsonBody(request),
      });
      if (result instanceof Response) return result;
      return Response.json(result, { status, headers: { "Cache-Control": "no-store" } });
    } catch (error) {
      return errorResponse(error);
    }
  };
}
