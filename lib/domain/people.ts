import { z } from "zod";

/** Each role may do all that the ones before it may. */
export const ROLES = ["viewer", "member", "approver", "admin"] as const;
export const roleSchema = z.enum(ROLES);
export type Role = z.infer<typeof roleSchema>;

export interface Person {
  id: string;
  name: string;
  email: string;
  role: Role;
}

/** A person, and how they proved who they are. Only `session` may decide. */
export interface Caller extends Person {
  via: "session" | "token";
}

export function hasRole(person: Pick<Person, "role">, least: Role): boolean {
  return ROLES.indexOf(person.role) >= ROLES.indexOf(least);
}
