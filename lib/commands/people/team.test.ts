import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { callerOf } from "@/lib/auth/caller";
import { checkCredentials } from "@/lib/auth/credentials";
import { handlers } from "@/lib/auth/session";
import { signInAt } from "@/lib/auth/testing/sign-in";
import { createToken, ownerOfToken } from "@/lib/auth/tokens";
import { createUser } from "@/lib/auth/users";
import type { Caller } from "@/lib/domain/people";
import { listAudit } from "@/lib/queries/audit/list";
import { listOpenLinks } from "@/lib/queries/team";
import { seedTask } from "@/lib/queries/testing/seed";
import { database } from "@/lib/store/database";
import { loadTask } from "@/lib/store/tasks";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { acceptInvitation } from "./accept-invitation";
import { assignTask } from "./assign-task";
import { changePassword } from "./change-password";
import { changePerson } from "./change-person";
import { addRepository, addSample, changeRepository, removeRepository } from "./configure-repository";
import { invitePerson, revokeInvitation } from "./invite-person";
import { issueCard } from "./issue-card";
import { issueReset, resetPassword } from "./reset-password";

const HERE = "http://127.0.0.1:4870";
const password = "a long password";
const guest = { email: "guest@example.com", role: "member" };

const person = async (role, name = role) => ({
  ...(await createUser({ email: `${name}@example.com`, role, password })),
  via: "session",
});
const tokenOf = ({ url }) => new URL(url).searchParams.get("token");
const refused = (attempt, code) => expect(attempt).rejects.toMatchObject({ code });
const deeds = async () => (await listAudit()).items.map(({ deed }) => deed);

async function session({ email }) {
  const { cookie } = await signInAt(HERE, { email, password }, (request) => handlers[request.method](request));
  return () => callerOf(new Request(HERE, { headers: { cookie } }));
}

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);
  let admin: Caller;
  beforeEach(async () => {
    admin = await person("admin");
  });
  afterEach(() => vi.useRealTimers());

  test("an invitation survives bad input, then makes one account with its role", async () => {
    const token = tokenOf(await invitePerson(admin, { ...guest, email: "Guest@Example.com" }, HERE));
    expect(JSON.stringify([await (await database()).invitation.findMany(), await listAudit()])).not.toContain(token);
    await refused(acceptInvitation(token, { password: "short" }), "input.invalid");
    await refused(resetPassword(token, password), "forbidden.link");
    const tries = await Promise.allSettled([1, 2].map(() => acceptInvitation(token, { password, role: "admin" })));
    expect(tries.flatMap(({ value }) => value ?? [])).toMatchObject([guest]);
    expect(await listOpenLinks()).toEqual([]);
    await refused(invitePerson(admin, guest, HERE), "conflict.email");
  });

  test("a link that was replaced or revoked, or has expired, lets nobody in", async () => {
    const [replaced, revoked] = [await invitePerson(admin, guest, HERE), await invitePerson(admin, guest, HERE)];
    await refused(acceptInvitation(tokenOf(replaced), { password }), "forbidden.link");
    await revokeInvitation(admin, revoked.id);
    await refused(acceptInvitation(tokenOf(revoked), { password }), "forbidden.link");
    const expired = await invitePerson(admin, guest, HERE);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(expired.expiresAt) });
    await refused(acceptInvitation(tokenOf(expired), { password }), "forbidden.link");
    expect(await listOpenLinks()).toEqual([]);
  });

  test("a link on loopback says what to do, and one with a public URL goes there", async () => {
    expect((await invitePerson(admin, guest, HERE)).warning).toContain("--public-url");
    vi.stubEnv("COUNTERSIGN_PUBLIC_URL", "https://example.com");
    const url = expect.stringMatching(/^https:\/\/example\.com\/join\?token=/);
    expect(await invitePerson(admin, guest, HERE)).toMatchObject({ url, warning: null });
  });

  test("one admin always remains, even when two remove each other at once", async () => {
    await refused(changePerson(admin, admin.email, { role: "approver" }), "conflict.last_admin");
    await refused(changePerson(admin, admin.email, { disabled: true }), "conflict.last_admin");
    expect(await deeds()).toEqual(["created the account of admin@example.com"]);
    const other = await person("admin", "other");
    await Promise.allSettled([
      changePerson(admin, other.email, { disabled: true }),
      changePerson(other, admin.email, { role: "viewer" }),
    ]);
    expect(await (await database()).user.count({ where: { role: "admin", disabledAt: null } })).toBe(1);
  });

  test("the links that an admin made end with their rights", async () => {
    const other = await person("admin", "other");
    await invitePerson(other, { email: "back@example.com", role: "admin" }, HERE);
    await issueReset(other, admin.email, HERE);
    await invitePerson(admin, guest, HERE);
    await changePerson(admin, other.email, { role: "approver" });
    expect(await listOpenLinks()).toMatchObject([guest]);
  });

  test("disabling ends sessions, tokens, cards, links and assignments, and enabling brings none back", async () => {
    const approver = await person("approver");
    const { email } = approver;
    const [signedIn, token, { id }] = [await session(approver), await createToken(email), await seedTask()];
    const link = await issueReset(admin, email, HERE);
    await issueCard(approver, id, { gate: "abort" });
    await assignTask(admin, id, { assignee: email });
    expect(await signedIn()).toEqual(approver);

    await changePerson(admin, email, { disabled: true });
    await refused(signedIn(), "auth.required");
    await refused(assignTask(admin, id, { assignee: email }), "missing.user");
    await refused(createToken(email), "conflict.disabled");
    expect(await checkCredentials(email, password, "home")).toBe("disabled");
    expect(await checkCredentials(email, "a guess", "home")).toBe("wrong");

    await changePerson(admin, email, { disabled: false });
    await refused(signedIn(), "auth.required");
    await refused(resetPassword(tokenOf(link), password), "forbidden.link");
    expect(await ownerOfToken(token)).toBeNull();
    expect(await (await database()).card.count()).toBe(0);
    expect((await loadTask(await database(), id)).assignee).toBeNull();
    expect(await (await session(approver))()).toEqual(approver);
  });

  test("changing a password takes the current one, and ends sessions", async () => {
    const signedIn = await session(admin);
    await refused(changePassword(admin, "a guess", "a new password"), "forbidden.password");
    expect(await signedIn()).toEqual(admin);
    await changePassword(admin, password, "a new password");
    await refused(signedIn(), "auth.required");
    expect(await checkCredentials(admin.email, password, "home")).toBe("wrong");
    expect(await checkCredentials(admin.email, "a new password", "home")).toMatchObject({ id: admin.id });
  });

  test("a reset link works once, ends sessions and lifts a lockout", async () => {
    const signedIn = await session(admin);
    await Promise.all(Array.from({ length: 11 }, () => checkCredentials(admin.email, "a guess", kind)));
    const token = tokenOf(await issueReset({ role: "admin" }, admin.email, HERE));
    await refused(acceptInvitation(token, { password }), "forbidden.link");
    await resetPassword(token, "a new password");
    await refused(resetPassword(token, password), "forbidden.link");
    await refused(signedIn(), "auth.required");
    expect(await checkCredentials(admin.email, "a new password", "home")).toMatchObject({ id: admin.id });
  });

  test.each([
    [{ via: "token" }, "forbidden.token"],
    [{ role: "approver" }, "forbidden.role"],
  ])("%o manages neither people nor repositories", async (difference, code) => {
    const caller = { ...admin, ...difference };
    await refused(invitePerson(caller, guest, HERE), code);
    await refused(revokeInvitation(caller, "any"), code);
    await refused(changePerson(caller, admin.email, {}), code);
    await refused(issueReset(caller, admin.email, HERE), code);
    await refused(addRepository(caller, { name: "app", path: "/nowhere" }), code);
    await refused(addSample(caller), code);
    await refused(changeRepository(caller, "app", {}), code);
    await refused(removeRepository(caller, "app"), code);
  });

  test("the audit log says who changed which setting, and leaves out what did not change", async () => {
    await addRepository({ role: "admin" }, { name: "app", path: "/nowhere", settings: { maxReworks: 1 } });
    const settings = { maxReworks: 1, acceptance: { approvals: 2 }, protectedPaths: ["a", "b"] };
    for (const change of [{ settings }, { settings }, {}]) await changeRepository(admin, "app", change);
    await removeRepository(admin, "app");
    expect((await listAudit()).items).toMatchObject([
      { deed: "removed the repository app" },
      {
        by: "admin <admin@example.com>",
        deed: "changed the repository app",
        changes: [
          { what: "Acceptances needed", from: "1", to: "2" },
          { what: "Protected paths", from: "the default", to: "a, b" },
        ],
      },
      { by: "The command line", deed: "added the repository app" },
      { changes: [{ what: "Role", from: null, to: "admin" }] },
    ]);
  });

  test("the audit log's pages hold every entry once", async () => {
    const data = Array.from({ length: 59 }, (_, index) => ({
      by: "Admin",
      action: "user.enabled",
      subject: `${index}`,
    }));
    await (await database()).auditEntry.createMany({ data });
    const first = await listAudit();
    const second = await listAudit(first.nextCursor);
    expect([first.items.length, second.items.length, second.nextCursor]).toEqual([50, 10, null]);
    expect(new Set([...first.items, ...second.items].map(({ id }) => id)).size).toBe(60);
    expect(await listAudit("nonsense")).toEqual(first);
  });
});
