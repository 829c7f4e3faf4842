import {
  createJSONRPCErrorResponse,
  JSONRPCErrorCode,
  type JSONRPCErrorResponse,
  type JSONRPCID,
  JSONRPCServer,
} from "json-rpc-2.0";
import { bodyBytes } from "@/app/api/_http/body";
import { handler } from "@/app/api/_http/handler";
import { checkReceipt } from "@/lib/commands/outside/check-receipt";
import { openReview } from "@/lib/commands/outside/open-review";
import { recordReview } from "@/lib/commands/outside/record-review";
import type { Caller } from "@/lib/domain/people";
import { isFault } from "@/lib/domain/reasons";

/** JSON-RPC leaves this code to the server. `data.code` says which refusal it is. */
const REFUSED = -32000;

const server = new JSONRPCServer<Caller>({ errorListener: (_, error) => isFault(error) || console.error(error) });
server.mapErrorToJSONRPCErrorResponse = errorAnswer;
server.addMethod("main_review_result", (params, caller) => checkReceipt(caller, params));
server.addMethod("create_acceptance", (params, caller) => openReview(caller, params));
server.addMethod("record_acceptance_result", (params, caller) => recordReview(caller, params));

export const POST = handler(async ({ caller, request }) => {
  const answer = await server.receiveJSON(new TextDecoder().decode(await bodyBytes(request, 2 ** 20)), caller);
  return answer ?? new Response(null, { status: 204 });
});

function errorAnswer(id: JSONRPCID, error: unknown): JSONRPCErrorResponse {
  if (!isFault(error)) {
    return createJSONRPCErrorResponse(id, JSONRPCErrorCode.InternalError, "The server's log has the cause.");
  }
  const code = error.code.startsWith("input.") ? JSONRPCErrorCode.InvalidParams : REFUSED;
  return createJSONRPCErrorResponse(id, code, error.message, { code: error.code });
}
