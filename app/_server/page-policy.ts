import { randomBytes } from "node:crypto";
import { type NextRequest, NextResponse } from "next/server";

const HEADER = "Content-Security-Policy";

/** Next reads the nonce from the request's copy of the policy, and puts it on its own inline scripts. */
export function withPagePolicy(request: NextRequest): NextResponse {
  const policy = [
    "default-src 'self'",
    // The diff viewer highlights with WebAssembly, in workers.
    `script-src 'self' 'nonce-${randomBytes(18).toString("base64")}' 'wasm-unsafe-eval'`,
    "worker-src 'self' blob:",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  const headers = new Headers(request.headers);
  headers.set(HEADER, policy);
  return NextResponse.next({ request: { headers }, headers: { [HEADER]: policy } });
}
