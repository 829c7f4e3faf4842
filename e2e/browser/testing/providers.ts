import { once } from "node:events";
import { createServer } from "node:http";
import { OAuth2Server } from "oauth2-mock-server";

/** An OIDC provider and a stand-in for GitHub, on loopback. Each signs in whoever `visitor` says. */
export async function startProviders() {
  const visitor = { oidc: {} as Record<string, unknown>, github: { id: 0, emails: [] as { email: string }[] } };

  const oidc = new OAuth2Server();
  await oidc.issuer.keys.generate("RS256");
  await oidc.start(0, "127.0.0.1");
  oidc.issuer.url = `http://127.0.0.1:${oidc.address().port}`;
  oidc.service.on("beforeTokenSigning", ({ payload }) => Object.assign(payload, { sub: visitor.oidc.sub }));
  oidc.service.on("beforeUserinfo", (response) => Object.assign(response, { body: visitor.oidc }));

  const github = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    if (pathname === "/login/oauth/authorize") {
      const answer = new URLSearchParams({ code: "code", state: searchParams.get("state") });
      return response.writeHead(302, { location: `${searchParams.get("redirect_uri")}?${answer}` }).end();
    }
    const { id, emails } = visitor.github;
    const answers = {
      "/login/oauth/access_token": { access_token: "token", token_type: "bearer" },
      "/api/v3/user": { id, login: "visitor", name: null, email: emails[0].email },
      "/api/v3/user/emails": emails,
    };
    response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(answers[pathname] ?? {}));
  });
  await once(github.listen(0, "127.0.0.1"), "listening");

  return {
    visitor,
    oidc: oidc.service,
    env: {
      COUNTERSIGN_OIDC_ISSUER: oidc.issuer.url,
      COUNTERSIGN_OIDC_NAME: "Example ID",
      COUNTERSIGN_OIDC_CLIENT_ID: "countersign",
      COUNTERSIGN_OIDC_CLIENT_SECRET: "secret",
      COUNTERSIGN_GITHUB_URL: `http://127.0.0.1:${github.address().port}`,
      COUNTERSIGN_GITHUB_CLIENT_ID: "countersign",
      COUNTERSIGN_GITHUB_CLIENT_SECRET: "secret",
    },
    stop: () => Promise.all([oidc.stop(), once(github.close(), "close")]),
  };
}
