// A server on loopback, and a stand-in build that cannot do without it.
import { once } from "node:events";
import { createServer } from "node:http";
import { GRADLEW } from "../../testing/instant-build";

const DOWNLOAD = `const proxy = new URL(process.env.HTTP_PROXY);
const headers = { "proxy-authorization": "Basic " + btoa(decodeURIComponent(proxy.username) + ":" + proxy.password) };
require("http").get({ port: proxy.port, path: process.argv[2], headers }, ({ statusCode }) => process.exit(statusCode === 200 ? 0 : 1));
`;

/** It answers once `open` was called, so that a test can look at a build that is under way. */
export async function startPackageHost() {
  let open: () => void;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const server = createServer((_, response) => opened.then(() => response.end()));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const host = `localhost:${server.address().port}`;
  const gradlew = `if [[ " $* " != *" countersignDetect "* ]]; then
  echo "Downloading a package"
  node download.cjs http://${host}/ || exit 1
  [[ ! -e needs-services || -e app/google-services.json ]] || exit 1
fi
${GRADLEW}`;
  return { host, open, files: { gradlew, "download.cjs": DOWNLOAD } };
}
