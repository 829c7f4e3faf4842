import { handler } from "@/app/api/_http/handler";
import { addSample } from "@/lib/commands/people/configure-repository";
import { getRepository } from "@/lib/queries/repositories";

export const POST = handler(async ({ caller }) => getRepository((await addSample(caller)).name), 201);
