import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkCredentials } from "@/lib/auth/credentials";
import { findLink } from "@/lib/auth/links";
import { ownerOfToken } from "@/lib/auth/tokens";
import { dataDir } from "@/lib/config/environment";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { countersign } from "./testing/countersign";

const email = "member@example.com";
const ADD = ["user", "add", email, "--role", "member", "--password-stdin"];

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("before any start, a user is added and their token is printed alone", async () => {
    expect(await countersign([...ADD, "--name", "Member"], " a long password\r\n")).toMatchObject({ exitCode: 0 });
    expect(await checkCredentials(email, " a long password", "home")).toMatchObject({ name: "Member", role: "member" });
    const { all } = await countersign(["token", "create", "--user", email]);
    expect(await ownerOfToken(all)).toMatchObject({ email });
  });

  test("a reset link is printed alone, at the address given", async () => {
    await countersign(ADD, "a long password");
    const url = new URL((await countersign(["user", "reset", email, "--public-url", "https://example.com"])).all);
    expect(url.origin + url.pathname).toBe("https://example.com/reset");
    expect(await findLink("reset", url.searchParams.get("token"))).toMatchObject({ email });
  });
});

describe("every command", () => {
  useDatabase("sqlite");

  test.each([0, 1, ADD.length])("takes --data-dir at position %i", async (position) => {
    const folder = join(dataDir(), "other data #1");
    await countersign(ADD.toSpliced(position, 0, "--data-dir", folder), "a long password");
    expect(existsSync(join(folder, "countersign.db"))).toBe(true);
    expect(existsSync(join(dataDir(), "countersign.db"))).toBe(false);
  });

  test("answers bad input with one line and exit code 1", async () => {
    expect(await countersign(ADD, "short")).toMatchObject({ exitCode: 1, all: "password: use at least 8 characters" });
  });
});
