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

/** What a token may do, within its user's role. */
export const SCOPES = ["read", "write", "review"] as const;
export type Scope = (typeof SCOPES)[number];

/** A person, and how they proved who they are. Only `session` may decide. */
export interface Caller extends Person {
  via: "session" | "token";
  /** A token's. A session has none. */
  scopes?: Scope[];
}

export function hasRole(person: Pick<Person, "role">, least: Role): boolean {
  return ROLES.indexOf(person.role) >= ROLES.indexOf(least);
}
