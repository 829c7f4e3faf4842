import { dirname, join } from "node:path";
import type { Command } from "../runner/protocol";

const clientOptions = [
  // The client does little work, so it is not worth optimising its code or collecting its garbage in parallel.
  "-XX:TieredStopAtLevel=1",
  "-XX:+UseSerialGC",
  // Otherwise the JVM never sends `localhost` to the proxy, and a repository on the runner cannot be reached.
  "-Dhttp.nonProxyHosts=",
];

/** The sandbox has already put its proxy agent into this variable. */
const addJavaOptions = 'export JAVA_TOOL_OPTIONS="$JAVA_TOOL_OPTIONS $1"; shift; exec "$@"';

export function gradleCommand(argv: string[], gradleHome: string, home: string, env: Command["env"] = {}): Command {
  // A JVM takes neither folder from the environment.
  const folders = [`-Duser.home=${home}`, `-Djava.io.tmpdir=${join(home, "tmp")}`].map(quoteForJava);
  return {
    argv: ["/bin/sh", "-c", addJavaOptions, "sh", folders.join(" "), ...argv],
    env: { ...env, GRADLE_USER_HOME: gradleHome, GRADLE_OPTS: clientOptions.join(" ") },
  };
}

/** Puts the stand-in first wherever a launcher looks for `java`. */
export function throughStandIn({ argv, env }: Command, standIn: string, java: string): Command {
  const script = `export COUNTERSIGN_JAVA_HOME="$JAVA_HOME"
    export JAVA_HOME="$COUNTERSIGN_STAND_IN" PATH="$COUNTERSIGN_STAND_IN/bin:$PATH"; exec "$@"`;
  return {
    argv: ["/bin/sh", "-c", script, "sh", ...argv],
    env: { ...env, COUNTERSIGN_STAND_IN: standIn, COUNTERSIGN_JDK: dirname(dirname(java)) },
  };
}

function quoteForJava(option: string): string {
  return `"${option.replaceAll('"', `"'"'"`)}"`;
}
