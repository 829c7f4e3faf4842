import { handler } from "@/app/api/_http/handler";
import { addRepository } from "@/lib/commands/people/configure-repository";
import { getRepository, listRepositories } from "@/lib/queries/repositories";

export const GET = handler(async () => ({ items: await listRepositories() }));

export const POST = handler(
  async ({ caller, body }) => getRepository((await addRepository(caller, await body())).name),
  201,
);
