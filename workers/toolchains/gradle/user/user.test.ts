import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createProxy } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { execa } from "execa";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { deniedHostsIn } from "@/lib/domain/denied-hosts";
import { knownSecrets } from "@/workers/runner/known-secrets";
import { scratch, serve, writeFiles } from "@/workers/sandbox/testing/scratch";
import { jobFor, openSlots, whole } from "../../testing/jobs";
import { offeredHomeInputs } from "../home-inputs";
import { serveLibraries } from "../testing/libraries";
import { userInitScripts } from "./init-scripts";
import { networkProperties, userProxy } from "./network";

afterEach(() => vi.unstubAllEnvs());

function userHome(files = {}) {
  const home = scratch(files);
  vi.stubEnv("GRADLE_USER_HOME", home);
  return home;
}

const basic = (login) => `Basic ${Buffer.from(login).toString("base64")}`;

/** A proxy that wants a password, and behind it mirror.test, which wants another and has its own certificate. */
async function serveCompany(home) {
  const keys = join(scratch(), "keys.p12");
  const keytool = (line) => execa("keytool", [...line.split(" "), "-storepass", "changeit", "-alias", "mirror"]);
  await keytool(`-genkeypair -keyalg EC -dname CN=mirror.test -ext san=dns:mirror.test -keystore ${keys}`);
  await keytool(`-exportcert -keystore ${keys} -file ${keys}.der`);
  await keytool(`-importcert -noprompt -keystore ${home}/trust.p12 -file ${keys}.der`);
  const mirror = createServer({ pfx: readFileSync(keys), passphrase: "changeit" }, ({ url, headers }, response) => {
    if (headers.authorization === basic("builder:m1rror-pass")) return serveLibraries(url, response);
    response.writeHead(401, { "www-authenticate": 'Basic realm="mirror"' }).end();
  });
  const proxy = createProxy().on("connect", ({ url, headers }, socket) => {
    if (url !== "mirror.test:443" || headers["proxy-authorization"] !== basic("staff:p@ss word"))
      return socket.destroy();
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    mirror.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return proxy.address().port;
}

test("a build reaches the user's mirror through their proxy, with their certificates and the chosen credentials", async () => {
  const home = userHome();
  writeFiles(home, {
    "init.d/mirror.gradle": `allprojects { repositories { maven {
      name = 'mirror'; url = 'https://mirror.test/maven'; credentials(PasswordCredentials) } } }`,
    "gradle.properties": `systemProp.https.proxyHost=127.0.0.1
      systemProp.https.proxyPort=${await serveCompany(home)}
      systemProp.https.proxyUser=staff
      systemProp.https.proxyPassword=p@ss word
      systemProp.javax.net.ssl.trustStore=${home}/trust.p12
      systemProp.javax.net.ssl.trustStorePassword=changeit
      mirrorUsername=builder
      mirrorPassword=m1rror-pass`,
  });
  const script = `plugins { id 'java' }; dependencies { implementation 'g:first:1' }
    println configurations.runtimeClasspath.files*.name`;
  const homeInputs = { gradleProperties: ["mirrorUsername", "mirrorPassword"], debugKeystore: false };
  const onOutput = vi.fn();
  const detected = await openSlots().detect(
    jobFor({ base: null, files: { "build.gradle": script }, homeInputs, onOutput }),
  );
  expect(onOutput.mock.calls.join("")).toContain("[first-1.jar]");
  expect(detected.dependencyHosts).toEqual(["mirror.test"]);
  expect(detected.facts["Init scripts"]).toBe(join(home, "init.d/mirror.gradle"));
});

test("a build sees what an admin chose of the user's home, for as long as it is chosen, and nothing else", async () => {
  const home = userHome({
    "gradle.properties":
      "repo.key=a-l0ng\\u00e9-value\nflag=true\nother=h1dden-value\norg.gradle.daemon=false\nsystemProp.http.proxyPassword=h1dden",
    "init.gradle": "credentials { password = 'h1dden' }",
    "jdks/temurin/jdk-21/bin/javac": "a JDK\n",
  });
  vi.stubEnv("ANDROID_USER_HOME", scratch({ "debug.keystore": "the keystore\n", adbkey: "h1dden" }));
  expect(await offeredHomeInputs()).toEqual({ gradleProperties: ["flag", "other", "repo.key"], debugKeystore: true });

  const homeInputs = { gradleProperties: ["repo.key", "flag", "systemProp.http.proxyPassword"], debugKeystore: true };
  const paths = `$GRADLE_USER_HOME/gradle.properties $GRADLE_USER_HOME/init.d/* ~/.android/* ${home}/* ${home}/jdks/*/*/bin/*`;
  const files = { gradlew: `#!/bin/sh\ncat ${paths} ${process.env.ANDROID_USER_HOME}/* 2>/dev/null` };
  const slots = openSlots();
  const onOutput = vi.fn();
  const seen = async (more) => (await slots.build(jobFor({ files, onOutput, ...more }), whole("test"))).output;
  const chosen = await seen({ homeInputs });
  expect(chosen).toMatch(/^repo\.key=a-l0ng\\u00e9-value\nflag=true\n.*paths=.*jdk-21\n.*the keystore\na JDK\n$/is);
  expect(chosen).not.toContain("h1dden");
  expect(onOutput).toHaveBeenCalledWith(expect.stringContaining(`${home}/init.gradle is left out`));
  expect(await seen()).not.toMatch(/repo\.key|keystore/);

  const secrets = await knownSecrets({ agents: {}, forges: {} }, { path: scratch(), overrides: { homeInputs } });
  expect([secrets.includes("a-l0ngé-value"), secrets.includes("true")]).toEqual([true, false]);
});

test.each([
  ['password = "hunter22"', true],
  ["password 'hunter22'", true],
  ['val mirrorToken = "abc123"', true],
  ['System.setProperty("https.proxyPassword", "hunter22")', true],
  ['value = "Bearer abc"', true],
  ["url 'https://me:hunter22@mirror.test/'", true],
  ['password = System.getenv("PASSWORD") ?: ""', false],
  ["password findProperty('mirrorPassword')\nurl 'https://mirror.test:8443/a@b'", false],
  ['password = "$mirrorPassword"', false],
])("an init script with %j holds a secret: %s", async (text, holdsSecret) => {
  userHome({ "init.d/a.gradle.kts": text, "init.d/notes.txt": "" });
  expect(await userInitScripts()).toMatchObject([{ holdsSecret }]);
});

test("a proxy in GRADLE_OPTS counts too, and reaches Gradle itself only where there is no sandbox", async () => {
  userHome({ "gradle.properties": "systemProp.http.proxyPort: 3128 \r\n" });
  vi.stubEnv("GRADLE_OPTS", `-Xmx1g -Dhttp.proxyHost=proxy.test "-Dhttp.nonProxyHosts=*.inner.test|git.test"`);
  expect(await userProxy()).toEqual({ HTTP_PROXY: "http://proxy.test:3128", NO_PROXY: "*.inner.test,git.test" });
  expect(await networkProperties(true)).toEqual({});
  expect(await networkProperties(false)).toMatchObject({ "systemProp.http.proxyHost": "proxy.test" });
});

test("detection names a host that it was denied", async () => {
  const address = (await serve((_, response) => response.end())).replace("localhost", "127.0.0.1");
  const gradlew = `#!/bin/sh\nlogin=\${HTTP_PROXY#http://}
    socat /dev/null PROXY:127.0.0.1:${address},proxyport=\${login##*:},proxyauth=\${login%@*}; exit 1`;
  const fault = await openSlots()
    .detect(jobFor({ files: { gradlew } }))
    .catch((error) => error);
  expect(deniedHostsIn(fault)).toEqual([address]);
});

test("git's and the forges' settings are hidden where they lie outside the home", async () => {
  const folder = scratch({ "git/credentials": "h1dden", "gh/hosts.yml": "h1dden", config: "h1dden", other: "seen" });
  vi.stubEnv("XDG_CONFIG_HOME", folder);
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(folder, "config"));
  const files = { gradlew: `#!/bin/sh\ncat ${folder}/* ${folder}/*/* 2>/dev/null` };
  expect((await openSlots().build(jobFor({ files }), whole("test"))).output).toBe("seen");
});
