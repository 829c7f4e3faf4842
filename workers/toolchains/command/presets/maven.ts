import { type CommandToolchain, FILTER } from "@/lib/domain/toolchain";
import type { Sources } from "./sources";

/** The version that Maven would choose by itself cannot handle modules that depend on each other. */
const DOWNLOAD = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:go-offline";

export async function mavenPreset({ files, read }: Sources): Promise<CommandToolchain | null> {
  if (!files.includes("pom.xml")) return null;
  const wrapped = files.includes("mvnw") && files.includes(".mvn/wrapper/maven-wrapper.properties");
  // The project's own settings take the place of the user's, which name the sandbox's proxy.
  const ownSettings = /(^|\s)(-s|--settings)/.test(await read(".mvn/maven.config"));
  const maven = [
    ...(wrapped ? ["sh", "mvnw"] : ["mvn"]),
    "-B",
    "-ntp",
    ...(ownSettings ? ["-gs", "{home}/.m2/settings.xml"] : []),
  ];
  // Otherwise a module with a failing test keeps the modules after it from running.
  const test = [...maven, "test", "-Dmaven.test.failure.ignore"];
  return {
    kind: "command",
    preset: "maven",
    // Whatever it cannot fetch ahead of time, the tests' own run fetches or reports.
    setup: [...maven, "-q", "--fail-never", DOWNLOAD],
    test,
    focused: [...test, "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false", `-Dtest=${FILTER}`],
    reports: "**/surefire-reports/TEST-*.xml",
  };
}
