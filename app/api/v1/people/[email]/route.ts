import { handler } from "@/app/api/_http/handler";
import { changePerson } from "@/lib/commands/people/change-person";

export const PATCH = handler<{ email: string }>(async ({ caller, params, body }) =>
  changePerson(caller, params.email, await body()),
);
