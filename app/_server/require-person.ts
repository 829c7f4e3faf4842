import { redirect } from "next/navigation";
import { cache } from "react";
import { currentPerson } from "@/lib/auth/caller";
import type { Caller } from "@/lib/domain/people";

export const signedInPerson = cache(currentPerson);

/** Every page calls this itself, since Next does not run a layout again when one moves between its pages. */
export async function requirePerson(returnTo: string): Promise<Caller> {
  const signIn = returnTo === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next: returnTo })}`;
  return (await signedInPerson()) ?? redirect(signIn);
}
