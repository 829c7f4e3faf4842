const cookiesOf = (response: Response) => response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);

/** Signs in through next-auth's own routes, as a script would. `send` is `fetch`, or the route handlers themselves. */
export async function signInAt(origin: string, fields: { email: string; password: string }, send = fetch) {
  const csrf = await send(new Request(`${origin}/api/auth/csrf`));
  const response = await send(
    new Request(`${origin}/api/auth/callback/credentials`, {
      method: "POST",
      redirect: "manual",
      headers: { cookie: cookiesOf(csrf).join("; ") },
      body: new URLSearchParams({ email: fields.email, password: fields.password, ...(await csrf.json()) }),
    }),
  );
  return { cookie: cookiesOf(response).join("; "), location: response.headers.get("location") };
}
