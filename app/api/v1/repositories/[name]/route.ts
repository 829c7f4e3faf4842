import { handler } from "@/app/api/_http/handler";
import { changeRepository, removeRepository } from "@/lib/commands/people/configure-repository";
import { getRepository } from "@/lib/queries/repositories";

export const GET = handler<{ name: string }>(({ params }) => getRepository(params.name));

export const PATCH = handler<{ name: string }>(async ({ caller, params, body }) => {
  await changeRepository(caller, params.name, await body());
  return getRepository(params.name);
});

export const DELETE = handler<{ name: string }>(async ({ caller, params }) => {
  await removeRepository(caller, params.name);
  return { name: params.name };
});
