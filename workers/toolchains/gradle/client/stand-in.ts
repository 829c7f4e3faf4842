import { mkdir, readdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import source from "./Client.java";
import { endOfCall, callDescriptor as fd } from "./call";

/** Restores the environment, offers the call to the runner, and gets an exit code or "decline". */
const script = `#!/bin/sh
[ "$JAVA_HOME" != "$COUNTERSIGN_STAND_IN" ] || JAVA_HOME=$COUNTERSIGN_JAVA_HOME
[ -n "$JAVA_HOME" ] || unset JAVA_HOME
PATH="\${PATH#"$COUNTERSIGN_STAND_IN/bin:"}"
if { printf '%s\\000' "$PWD" "$#" "$@" && env -0 && printf '%s\\000' '${endOfCall}'; } 2>/dev/null >&${fd}; then
  read -r answer <&${fd}
  [ "$answer" = decline ] || exit "\${answer:-1}"
fi
exec "$COUNTERSIGN_JDK/bin/java" "$@" ${fd}>&-
`;

/**
 * Makes `folder` a copy of the JDK, by links, whose `java` offers each call to the slot's runner before it runs the real
 * one. So a repository's gradlew, which may be any script, still decides on Gradle's distribution and arguments.
 */
export async function writeStandIn(folder: string, java: string): Promise<void> {
  await mkdir(join(folder, "bin"), { recursive: true });
  await Promise.all([
    linkAllBut("bin", dirname(dirname(java)), folder),
    linkAllBut("java", dirname(java), join(folder, "bin")),
    writeFile(join(folder, "bin", "java"), script, { mode: 0o755 }),
    writeFile(join(folder, "Client.java"), source),
  ]);
}

async function linkAllBut(own: string, from: string, to: string): Promise<void> {
  const names = (await readdir(from)).filter((name) => name !== own);
  await Promise.all(names.map((name) => symlink(join(from, name), join(to, name))));
}
