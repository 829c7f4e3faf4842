import { describe, expect, test } from "vitest";
import { database, transaction } from "@/lib/store/database";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { admitIdentity } from "./identities";
import { issueLink } from "./links";
import { createUser } from "./users";

const email = "member@example.com";
const provider = { issuer: "https://id.example.com", name: "Example" };
const arrive = (subject, verifiedEmails, at = provider, name = "Member") =>
  admitIdentity(at, { subject, name, verifiedEmails });
const invite = () => transaction((tx) => issueLink(tx, { email, role: "approver" }, "http://localhost"));

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("an open invitation makes an account with its role, and nothing else does", async () => {
    const db = await database();
    expect(await arrive("1", [email])).toBe("uninvited");
    await invite();
    await db.invitation.updateMany({ data: { expiresAt: new Date(0) } });
    expect(await arrive("1", [email])).toBe("uninvited");
    await invite();
    expect(await arrive("1", [])).toBe("unverified");
    const person = await arrive(
      "1",
      ["other@example.com", "Member@Example.com"],
      provider,
      "Admin <admin@example.com>",
    );
    expect(person).toMatchObject({ email, role: "approver", name: "member" });
    expect(await db.invitation.count()).toBe(0);
  });

  test("after the first sign-in only the subject counts, at that issuer alone", async () => {
    const user = await createUser({ email, role: "member", password: "a long password" });
    expect(await arrive("1", [email])).toMatchObject(user);
    expect(await arrive("1", ["renamed@example.com"])).toMatchObject(user);
    expect(await arrive("2", [email])).toBe("bound");
    const elsewhere = { ...provider, issuer: "https://other.example.com" };
    expect(await arrive("1", ["other@example.com"], elsewhere)).toBe("uninvited");

    await (await database()).user.updateMany({ data: { disabledAt: new Date() } });
    expect([await arrive("1", [email]), await arrive("1", [email], elsewhere)]).toEqual(["disabled", "disabled"]);
  });
});
