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

const MAVEN = ["**/pom.xml", "**/mvnw{,.cmd}", "**/.mvn/**"];

const JAVASCRIPT = [
  "**/{package,package-lock,npm-shrinkwrap}.json",
  "**/{yarn.lock,pnpm-lock.yaml,pnpm-workspace.yaml}",
  "**/.{npmrc,yarnrc,yarnrc.yml,pnpmfile.cjs,pnpmfile.mjs,nvmrc,node-version,swcrc}",
  "**/.{babelrc,mocharc,c8rc,nycrc}{,.*}",
  "**/{jest,vitest}{,.*}.{config,setup,workspace}.*",
  "**/{vite,babel,node}.config.*",
  "**/{setupTests.*,tsconfig*.json}",
  "**/{node_modules,.yarn}{,/**}",
];

const PYTHON = [
  "**/{pyproject.toml,setup.cfg,tox.ini,Pipfile,.python-version,.coveragerc}",
  "**/{,.}pytest.{ini,toml}",
  "**/{uv,poetry,Pipfile}.lock",
  "**/{*requirements*,constraints*}.txt",
  "requirements/*.txt",
  "**/{conftest,sitecustomize,usercustomize}.py",
  // At the root these would be run in place of the real ones.
  "{setup,pytest,pip,venv}.py",
  "{,_}pytest/**",
  "**/.venv{,/**}",
];

const OTHER_BUILDS = ["**/{Cargo.toml,Cargo.lock,go.mod,go.sum,Gemfile,Gemfile.lock,composer.json,composer.lock}"];

const BUILD_FILES = [...GRADLE, ...MAVEN, ...JAVASCRIPT, ...PYTHON, ...OTHER_BUILDS];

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

/** `extra` is the repository's own list, which adds to the defaults. A folder in it covers all that it holds. */
export function protectedMatcher(extra: readonly string[]): Matcher {
  const own = extra.flatMap((glob) => [glob, `${glob}/**`]);
  return matcher([...BUILD_FILES, ...AUTOMATION, ...AGENT_CONFIG, ...AGENT_GUIDANCE, ...own], { nocase: true });
}

export const isBuildFile: Matcher = matcher(BUILD_FILES);
