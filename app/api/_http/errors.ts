import { RATE } from "@/lib/auth/rate";
import { isFault } from "@/lib/domain/reasons";
import { count } from "@/lib/domain/text";
import { comesOfFullDisk } from "@/lib/queries/disk";

const STATUS: Record<string, number> = {
  input: 400,
  auth: 401,
  forbidden: 403,
  missing: 404,
  conflict: 409,
  evidence: 409,
  limit: 413,
};

/** Only a fault that a caller can cause is shown. Anything else may hold paths or queries, so it goes to the log. */
export function errorResponse(error: unknown): Response {
  const status = isFault(error) && STATUS[error.code.split(".")[0] ?? ""];
  if (status) return answer(status, error.code, error.message);
  console.error(error);
  if (comesOfFullDisk(error)) {
    return answer(507, "setup.disk_full", "The server's disk is full; once some space is freed, try again.");
  }
  return answer(500, "server.error", "Something went wrong on the server; its log has the cause.");
}

export function tooFastResponse(seconds: number): Response {
  const limit = `${count(RATE.requests, "request")} in ${RATE.seconds} seconds`;
  const message = `The limit is ${limit}; wait ${count(seconds, "second")}.`;
  return answer(429, "limit.rate", message, { "Retry-After": String(seconds) });
}

function answer(status: number, code: string, message: string, headers?: HeadersInit): Response {
  return Response.json({ error: { code, message } }, { status, headers });
}
