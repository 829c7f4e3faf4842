import { cache } from "react";
import { hasRole, type Person } from "@/lib/domain/people";
import { listTeam } from "./team";

/** Those who are not disabled, with no word of how they sign in. */
export const activeTeam = cache(async (): Promise<Person[]> => {
  const team = await listTeam();
  return team.filter(({ disabled }) => !disabled).map(({ id, name, email, role }) => ({ id, name, email, role }));
});

export async function assignable(): Promise<Person[]> {
  return (await activeTeam()).filter((person) => hasRole(person, "member"));
}
