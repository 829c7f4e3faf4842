import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";

/** For every JVM that a build starts, in the form of JAVA_TOOL_OPTIONS. */
export async function javaOptions(home: string): Promise<string> {
  // A JVM takes neither folder from the environment.
  const folders = [`-Duser.home=${home}`, `-Djava.io.tmpdir=${join(home, "tmp")}`];
  return [...folders, ...trustStoreOptions(), ...(await mockingAgent(home))]
    .map((option) => JSON.stringify(option))
    .join(" ");
}

export function trustStoreFiles(): string[] {
  return trustStoreOptions().flatMap((option) => /trustStore=(.*)/.exec(option)?.[1] ?? []);
}

function trustStoreOptions(): string[] {
  const { JAVA_TOOL_OPTIONS, MAVEN_OPTS } = process.env;
  return `${JAVA_TOOL_OPTIONS} ${MAVEN_OPTS}`.match(/-Djavax\.net\.ssl\.trustStore(Type|Password)?=\S+/g) ?? [];
}

/** Mockito would attach this to its own JVM through a Unix socket, which the sandbox denies. */
async function mockingAgent(home: string): Promise<string[]> {
  const folder = join(home, ".m2/repository/net/bytebuddy/byte-buddy-agent");
  const versions = (await readdir(folder).catch(() => [])).sort();
  const jars = versions.map((version) => join(folder, version, `byte-buddy-agent-${version}.jar`));
  return jars
    .filter(existsSync)
    .slice(-1)
    .map((jar) => `-javaagent:${jar}`);
}
