// The programs that npm cannot supply, and each package manager's name for them.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import which from "which";

const isLinux = process.platform === "linux";
const isDebian = existsSync("/etc/debian_version");

const onPath = (program) => which.sync(program, { nothrow: true });
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);

/** A tool whose package has one name everywhere. `programs` are what it must put on PATH. */
function plain(name, program) {
  return { name, programs: [program], isPresent: () => onPath(program), apt: name, brew: name, micromamba: name };
}

const jdk = {
  name: "a JDK (17 or newer)",
  programs: ["java", "javac"],
  async isPresent() {
    const { stdout } = await execa("javac", ["-version"], { reject: false });
    return Number(/javac (\d+)/.exec(stdout ?? "")?.[1]) >= 17;
  },
  apt: "default-jdk-headless",
  brew: "openjdk@21",
  micromamba: "openjdk=21",
};

/** Not from apt, whose Gradle is 4.4. */
const gradle = {
  name: "Gradle (8 or newer)",
  programs: ["gradle"],
  async isPresent() {
    const launcher = onPath("gradle");
    if (!launcher) return false;
    // Asking Gradle starts a JVM, which every start would pay for; a plain distribution names its version in a jar.
    const jars = namesIn(join(dirname(realpathSync(launcher)), "..", "lib")).join(" ");
    const named = /gradle-(?:launcher|core)-(\d+)\./.exec(jars);
    const version =
      named ?? /^Gradle (\d+)/m.exec((await execa(launcher, ["--version"], { reject: false })).stdout ?? "");
    return Number(version?.[1]) >= 8;
  },
  brew: "gradle",
  micromamba: "gradle=9.3",
};

/** With these jars the sample builds where Maven Central cannot be reached. */
const junit = { name: "JUnit 4", isPresent: () => existsSync("/usr/share/java/junit4.jar"), apt: "junit4" };

const chromium = {
  name: "Chromium",
  programs: ["chromium"],
  isPresent: () => onPath("chromium"),
  apt: "chromium",
  brew: isLinux ? undefined : "chromium",
};

const postgres = {
  name: "Postgres",
  programs: ["initdb", "postgres"],
  isPresent: () =>
    onPath("initdb") || namesIn("/usr/lib/postgresql").some((v) => existsSync(`/usr/lib/postgresql/${v}/bin/initdb`)),
  apt: "postgresql",
  brew: "postgresql@17",
  micromamba: "postgresql",
};

export const RUNNER_TOOLS = [
  jdk,
  gradle,
  plain("ripgrep", "rg"),
  ...(isLinux ? [plain("bubblewrap", "bwrap"), plain("socat", "socat")] : []),
  ...(isDebian ? [junit] : []),
];

export const TEST_TOOLS = [...RUNNER_TOOLS, chromium, postgres, plain("git-lfs", "git-lfs")];
