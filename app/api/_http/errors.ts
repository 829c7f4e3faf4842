import { isFault } from "@/lib/domain/reasons";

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
  if (status) return Response.json({ error: { code: error.code, message: error.message } }, { status });
  console.error(error);
  const message = "Something went wrong on the server; its log has the cause.";
  return Response.json({ error: { code: "server.error", message } }, { status: 500 });
}
