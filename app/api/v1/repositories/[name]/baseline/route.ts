import { handler } from "@/app/api/_http/handler";
import { requestBaseline } from "@/lib/commands/people/configure-repository";
import { getRepository } from "@/lib/queries/repositories";

export const POST = handler<{ name: string }>(async ({ caller, params }) => {
  await requestBaseline(caller, params.name);
  return getRepository(params.name);
}, 202);
