/** A shell script that becomes the program. It runs inside the sandbox, so `env` can affect nothing outside. */
export function startScript(argv: string[], cwd: string, env: Record<string, string>): string {
  const exports = Object.entries(env).map(([name, value]) => quote(`${name}=${value}`));
  return `export ${exports.join(" ")} && /bin/mkdir -p "$TMPDIR" && cd ${quote(cwd)} && exec ${argv.map(quote).join(" ")}`;
}

function quote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
