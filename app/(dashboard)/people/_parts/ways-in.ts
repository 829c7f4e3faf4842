import type { Teammate } from "@/lib/queries/team";

export function waysIn({ hasPassword, hasPasskey, providers }: Teammate): string {
  return (
    [hasPassword && "Password", hasPasskey && "Passkey", ...providers].filter(Boolean).join(", ") || "No way to sign in"
  );
}
