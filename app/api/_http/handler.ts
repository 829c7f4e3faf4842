import { callerOf } from "@/lib/auth/caller";
import type { Caller } from "@/lib/domain/people";
import { jsonBody } from "./body";
import { errorResponse } from "./errors";

interface Call<Params> {
  caller: Caller;
  request: Request;
  params: Params;
  query: Record<string, string>;
  body(): Promise<unknown>;
}

type Handler<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

/** A route for signed-in callers. Any role may read; each command checks the role that it takes. */
export function handler<Params = object>(
  answer: (call: Call<Params>) => Promise<object>,
  status = 200,
): Handler<Params> {
  return async (request, context) => {
    try {
      const caller = await callerOf(request);
      const query = Object.fromEntries(new URL(request.url).searchParams);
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
