import { signInProviders } from "@/lib/config/sign-in";
import { type Person, type Role, roleSchema } from "@/lib/domain/people";
import { database } from "@/lib/store/database";

export interface Teammate extends Person {
  disabled: boolean;
  hasPassword: boolean;
  hasPasskey: boolean;
  /** The names of the providers that sign them in. */
  providers: string[];
}

export interface OpenLink {
  id: string;
  email: string;
  /** Null for a password reset. */
  role: Role | null;
  expiresAt: string;
}

/** By name, the disabled last. */
export async function listTeam(where: { id?: string } = {}): Promise<Teammate[]> {
  const users = await (await database()).user.findMany({
    where,
    include: { identities: true, passkeys: { select: { id: true } } },
  });
  const providers = signInProviders();
  return users
    .map(({ id, name, email, role, disabledAt, passwordHash, identities, passkeys }) => ({
      id,
      name,
      email,
      role: roleSchema.parse(role),
      disabled: disabledAt !== null,
      hasPassword: passwordHash !== null,
      hasPasskey: passkeys.length > 0,
      providers: providers
        .filter(({ issuer }) => identities.some(({ provider }) => provider === issuer))
        .map((provider) => provider.name),
    }))
    .sort((one, other) => Number(one.disabled) - Number(other.disabled) || one.name.localeCompare(other.name));
}

export async function listOpenLinks(): Promise<OpenLink[]> {
  const where = { expiresAt: { gt: new Date() } };
  const links = await (await database()).invitation.findMany({ where, orderBy: { email: "asc" } });
  return links.map(({ id, email, role, expiresAt }) => ({
    id,
    email,
    role: roleSchema.nullable().parse(role),
    expiresAt: expiresAt.toISOString(),
  }));
}
