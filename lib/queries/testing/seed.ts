import { addRepository } from "@/lib/commands/people/configure-repository";
import { createTask } from "@/lib/commands/people/create-task";
import type { Caller } from "@/lib/domain/people";
import { listRepositories } from "../repositories";

export const ADMIN: Caller = { id: "admin", name: "Admin", email: "admin@example.com", role: "admin", via: "session" };

/** A task that no worker will pick up. */
export async function seedTask(request = "Fix it.", repo = "app") {
  const isAdded = (await listRepositories()).some(({ name }) => name === repo);
  if (!isAdded) await addRepository(ADMIN, { name: repo, path: "/nowhere" });
  return createTask(ADMIN, { repo, request });
}
