import { type Matcher, matcher } from "./paths";

const GRADLE = [
  "**/*.gradle",
  "**/*.gradle.kts",
  "**/gradle.properties",
  "**/gradlew",
  "**/gradlew.bat",
  "gradle/**",
  "**/gradle/wrapper/**",
  "**/.gradle/**",
  "**/buildSrc/**",
  "**/*.versions.toml",
  "**/*.lockfile",
  "**/{lint,lint-baseline,testng}.xml",
  "**/{junit-platform,robolectric}.properties",
  "**/META-INF/services/org.{junit,testng,spockframework}.*",
];

const AUTOMATION = [
  ".github/{workflows,actions}/**",
  ".{ci,circleci,buildkite,husky,githooks}/**",
  ".{gitlab-ci,travis,pre-commit-config}.{yml,yaml}",
  "{azure-pipelines,bitbucket-pipelines,bitrise,lefthook}.yml",
  "**/Jenkinsfile",
  "docs/plans/**",
  "automation/**",
  "**/.{gitattributes,gitignore,gitmodules}",
];

/** An agent program would load and run these, so agents never see them. */
const AGENT_CONFIG = ["**/opencode.json*", "**/.mcp.json", "**/.{opencode,claude,codex,gemini}{,/**}"];
const AGENT_GUIDANCE = ["**/{AGENTS,CLAUDE,GEMINI}.md"];

const SECRET_FILES = [
  "**/.env*",
  "**/local.properties",
  "**/*.{jks,keystore,p12,pfx,key}",
  "**/id_{rsa,dsa,ecdsa,ed25519}",
];

// Without case, because `agents.md` is `AGENTS.md` on macOS.
const looksSecret = matcher(SECRET_FILES, { nocase: true });
export const isAgentConfig: Matcher = matcher(AGENT_CONFIG, { nocase: true });

export function isSecretFile(path: string): boolean {
  return looksSecret(path) && !/\.(example|sample)$/.test(path);
}

/** `extra` is the repository's own list, which adds to the defaults. */
export function protectedMatcher(extra: readonly string[]): Matcher {
  return matcher([...GRADLE, ...AUTOMATION, ...AGENT_CONFIG, ...AGENT_GUIDANCE, ...extra], { nocase: true });
}

export const isBuildFile: Matcher = matcher(GRADLE);
