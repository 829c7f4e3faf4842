"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { CredentialsSignin } from "next-auth";
import { type Answer, answer } from "@/app/_server/answer";
import { currentOrigin, currentPerson } from "@/lib/auth/caller";
import type { RequestOptions } from "@/lib/auth/passkeys/requests";
import { signInRequest } from "@/lib/auth/passkeys/sign-in";
import { signIn, signOut } from "@/lib/auth/session";
import { completeSetup } from "@/lib/auth/setup-link";
import { acceptInvitation } from "@/lib/commands/people/accept-invitation";
import { changePassword } from "@/lib/commands/people/change-password";
import { resetPassword } from "@/lib/commands/people/reset-password";
import type { Assertion } from "@/lib/domain/approvals/passkey";
import type { Person } from "@/lib/domain/people";
import { isFault } from "@/lib/domain/reasons";
import { refusalWords } from "./refusals";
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
    return { email, error: refusalWords(error.code) };
  }
  redirect(returnPath(next));
}

export async function askForPasskey(): Promise<Answer<RequestOptions>> {
  const address = (await headers()).get("x-forwarded-for") ?? "unknown";
  return answer(signInRequest(await currentOrigin(), address));
}

export async function enterWithPasskey(assertion: Assertion, next: string): Promise<Refused> {
  try {
    await signIn("passkey", { assertion: JSON.stringify(assertion), redirect: false });
  } catch (error) {
    if (!(error instanceof CredentialsSignin)) throw error;
    return { error: refusalWords(error.code) };
  }
  redirect(returnPath(next));
}

export async function setUp(_: Refused, form: FormData): Promise<Refused> {
  const { token = "", name, email = "", password = "" } = fieldsOf(form);
  return enterAfter(completeSetup(token, { name, email, password }), form);
}

export async function join(_: Refused, form: FormData): Promise<Refused> {
  const { token = "", name, password = "" } = fieldsOf(form);
  return enterAfter(acceptInvitation(token, { name, password }), form);
}

export async function reset(_: Refused, form: FormData): Promise<Refused> {
  const { token = "", password = "" } = fieldsOf(form);
  return enterAfter(resetPassword(token, password), form);
}

/** The change ends every session, so this browser signs in again. */
export async function renewPassword(_: Refused, form: FormData): Promise<Refused> {
  const person = (await currentPerson()) ?? redirect("/sign-in?next=/account");
  const { current = "", password = "" } = fieldsOf(form);
  return enterAfter(
    changePassword(person, current, password).then(() => person),
    form,
  );
}

export async function leave(): Promise<void> {
  await signOut({ redirect: false });
  redirect("/sign-in");
}

async function enterAfter(passwordSet: Promise<Person>, form: FormData): Promise<Refused> {
  try {
    form.set("email", (await passwordSet).email);
  } catch (error) {
    if (!isFault(error)) throw error;
    const { name, email } = fieldsOf(form);
    return { name, email, error: error.message };
  }
  return enter({}, form);
}

function fieldsOf(form: FormData): Record<string, string | undefined> {
  return Object.fromEntries([...form].map(([name, value]) => [name, String(value)]));
}
