"use server";

import { redirect } from "next/navigation";
import { CredentialsSignin } from "next-auth";
import { LOCKOUT_MINUTES } from "@/lib/auth/credentials";
import { signIn, signOut } from "@/lib/auth/session";
import { completeSetup } from "@/lib/auth/setup-link";
import { isFault } from "@/lib/domain/reasons";
import { returnPath } from "./return-path";

/** React empties a form after its action, so a refusal hands back what was typed, but for the password. */
export interface Refused {
  error?: string;
  email?: string;
  name?: string;
}

export async function enter(_: Refused, form: FormData): Promise<Refused> {
  const { email, password, next } = fieldsOf(form);
  try {
    await signIn("credentials", { email, password, redirect: false });
  } catch (error) {
    if (!(error instanceof CredentialsSignin)) throw error;
    const limited = `Too many failed attempts; wait up to ${LOCKOUT_MINUTES} minutes, then try again.`;
    return { email, error: error.code === "rate_limited" ? limited : "The email or the password is wrong." };
  }
  redirect(returnPath(next));
}

export async function setUp(_: Refused, form: FormData): Promise<Refused> {
  const { token = "", name, email = "", password = "" } = fieldsOf(form);
  try {
    await completeSetup(token, { name, email, password });
  } catch (error) {
    if (!isFault(error)) throw error;
    return { name, email, error: error.message };
  }
  return enter({}, form);
}

export async function leave(): Promise<void> {
  await signOut({ redirect: false });
  redirect("/sign-in");
}

function fieldsOf(form: FormData): Record<string, string | undefined> {
  return Object.fromEntries([...form].map(([name, value]) => [name, String(value)]));
}
