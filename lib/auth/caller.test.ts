import { expect, test } from "vitest";
import { database } from "@/lib/store/database";
import { useDatabase } from "@/lib/store/testing/databases";
import { callerOf } from "./caller";
import { handlers } from "./session";
import { signInAt } from "./testing/sign-in";
import { createToken } from "./tokens";
import { createUser } from "./users";

useDatabase("sqlite");

const HERE = "http://127.0.0.1:4870";
const approver = { email: "approver@example.com", password: "a long password", role: "approver" };
const signIn = (fields, origin = HERE) => signInAt(origin, fields, (request) => handlers[request.method](request));
const call = (method: string, headers) => callerOf(new Request(`${HERE}/api/v1/tasks`, { method, headers }));

async function signedIn(origin = HERE) {
  return { user: await createUser(approver), ...(await signIn(approver, origin)) };
}

test.each([HERE, "https://example.com"])("a session from %s has the role that its user has now", async (origin) => {
  const { user, cookie } = await signedIn(origin);
  expect(await call("GET", { cookie })).toEqual({ ...user, via: "session" });
  const db = await database();
  await db.user.updateMany({ data: { role: "viewer" } });
  expect(await call("GET", { cookie })).toMatchObject({ role: "viewer" });
  await db.user.deleteMany();
  await expect(call("GET", { cookie })).rejects.toMatchObject({ code: "auth.required" });
});

test("a session writes only from our own origin", async () => {
  const { cookie } = await signedIn();
  expect(await call("POST", { cookie, origin: HERE })).toMatchObject({ via: "session" });
  for (const headers of [
    {},
    { origin: "null" },
    { origin: "http://127.0.0.1:3000" },
    { origin: "https://example.net" },
  ]) {
    await expect(call("POST", { cookie, ...headers })).rejects.toMatchObject({ code: "forbidden.origin" });
  }
});

test("a token stays a token beside a cookie, and neither passes for the other", async () => {
  const { cookie } = await signedIn();
  const token = await createToken(approver.email);
  expect(await call("POST", { cookie, authorization: `bearer ${token}` })).toMatchObject({ via: "token" });
  const session = /session-token=([^;]+)/.exec(cookie)[1];
  const refused = [{}, { cookie, authorization: `Bearer ${session}` }, { cookie: cookie.replace(session, token) }];
  for (const headers of refused) await expect(call("GET", headers)).rejects.toMatchObject({ code: "auth.required" });
});

test("a proxy's own Basic sign-in does not hide the session", async () => {
  const { cookie } = await signedIn();
  expect(await call("GET", { cookie, authorization: "Basic YTpi" })).toMatchObject({ via: "session" });
});

test("a refused sign-in sets no cookie, and tells the page when it is the limit", async () => {
  const guess = () => signIn({ email: "nobody@example.com", password: "guess" });
  const page = `${HERE}/sign-in?error=CredentialsSignin&code=`;
  for (let round = 0; round < 10; round++)
    expect(await guess()).toEqual({ cookie: "", location: `${page}credentials` });
  expect(await guess()).toEqual({ cookie: "", location: `${page}rate_limited` });
});
