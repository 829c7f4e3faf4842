import type { ReactNode } from "react";
import { Notice } from "@/app/_ui/notice";
import type { PasskeyRequest } from "@/lib/auth/passkeys/requests";

export function PasskeyNotice({ asked }: { asked: PasskeyRequest }): ReactNode {
  if ("obstacle" in asked) return <Notice tone="warn">{asked.obstacle}</Notice>;
  return <p className="text-muted">Your passkey then signs this diff, and the signature goes into the record.</p>;
}
