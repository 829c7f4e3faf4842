import { describe, expect, test } from "vitest";
import { database } from "@/lib/store/database";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { completeSetup, createSetupToken, needsSetup } from "./setup-link";
import { createToken, ownerOfToken } from "./tokens";
import { createUser } from "./users";

const approver = { email: "approver@example.com", role: "approver", password: "a long password" };
const admin = { email: "admin@example.com", name: "Admin", password: "a long password" };

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("an address has one account, in whatever case it is typed", async () => {
    const user = await createUser({ ...approver, email: " Approver@Example.com " });
    expect(user).toEqual({ id: expect.any(String), email: approver.email, name: "approver", role: "approver" });
    await expect(createUser(approver)).rejects.toMatchObject({ code: "conflict.email" });
  });

  test("a token acts as its user, and no secret is stored", async () => {
    const link = await createSetupToken();
    const user = await createUser(approver);
    const token = await createToken("APPROVER@example.com");
    expect(await ownerOfToken(token)).toEqual({ ...user, scopes: ["read", "write"] });
    expect(await ownerOfToken(`${token}x`)).toBeNull();
    await expect(createToken("nobody\0@example.com")).rejects.toMatchObject({ code: "missing.user" });

    const db = await database();
    const stored = JSON.stringify([await db.user.findMany(), await db.token.findMany(), await db.setting.findMany()]);
    expect(stored).toContain("$argon2id$");
    for (const secret of [token, link, approver.password]) expect(stored).not.toContain(secret);
  });

  test("the setup link survives bad input, then makes one admin however often it is sent", async () => {
    const [old, token] = [await createSetupToken(), await createSetupToken()];
    // On Postgres each web process prints a link of its own, so an earlier one still works.
    const dead = kind === "sqlite" ? old : `${old}x`;
    await expect(completeSetup(dead, admin)).rejects.toMatchObject({ code: "forbidden.setup_link" });
    await expect(completeSetup(token, { ...admin, password: "short" })).rejects.toThrow("at least 8 characters");
    expect(await needsSetup()).toBe(true);

    const tries = await Promise.allSettled(
      ["a", "b"].map((n) => completeSetup(token, { ...admin, email: `${n}@example.com` })),
    );
    expect(tries.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(await needsSetup()).toBe(false);
    expect(await createSetupToken()).toBeNull();
  });

  test("an admin made on the command line voids the link", async () => {
    const token = await createSetupToken();
    await createUser({ ...approver, role: "admin" });
    await expect(completeSetup(token, admin)).rejects.toMatchObject({ code: "forbidden.setup_done" });
  });
});

describe("bad input", () => {
  useDatabase("sqlite");

  test.each([
    ["name", "Approver\nApproved-by: Admin"],
    ["name", "Admin <admin@example.com>"],
    ["name", "Approver\u2028Admin"],
    ["name", "Approver\u202Enimda"],
    ["email", "approver@example.com> <admin@example.com"],
    ["email", "approver"],
    ["role", "owner"],
    ["password", "x".repeat(1025)],
  ])("a bad %s is refused by name (%#)", async (field, value) => {
    await expect(createUser({ ...approver, [field]: value })).rejects.toThrow(new RegExp(`^${field}: `));
  });
});
