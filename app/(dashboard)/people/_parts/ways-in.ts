import type { Teammate } from "@/lib/queries/team";

export function waysIn({ hasPassword, providers }: Teammate): string {
  return [...(hasPassword ? ["Password"] : []), ...providers].join(", ") || "No way to sign in";
}
