import { zipSync } from "fflate";

/** A Maven repository with every library `g:NAME:1`, whose jar holds NAME.txt. */
export function serveLibraries(url, response) {
  const [, name] = /([a-z]+)-1\.(pom|jar)$/.exec(url) ?? [];
  if (!name) return response.writeHead(404).end();
  const pom = `<project><groupId>g</groupId><artifactId>${name}</artifactId><version>1</version></project>`;
  response.end(url.endsWith("pom") ? pom : zipSync({ [`${name}.txt`]: new Uint8Array(1) }));
}
