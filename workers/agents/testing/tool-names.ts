// Turns name tools as OpenCode does. This gives each program's own name and input for them.

export const ourPrefix = /^(mcp_+)?countersign_+/;

const patchThatAdds = ({ filePath, content }) =>
  `*** Begin Patch\n*** Add File: ${filePath}\n${content.trimEnd().replace(/^/gm, "+")}\n*** End Patch`;

const equivalents = {
  write: {
    Write: ({ filePath, content }) => ({ file_path: filePath, content }),
    write_file: ({ filePath, content }) => ({ file_path: filePath, content }),
    apply_patch: patchThatAdds,
  },
  bash: {
    Bash: (input) => input,
    run_shell_command: (input) => input,
    exec_command: ({ command }) => ({ cmd: command, login: false }),
  },
};

export function callAmong(offered: string[], { tool, input = {} }) {
  // Codex lists its tools only inside `exec`.
  const names = offered.includes("exec")
    ? ["apply_patch", "exec_command", "ALL_TOOLS", `mcp__countersign__${tool}`]
    : offered;
  const same = names.find((name) => name === tool);
  const own = same ?? names.find((name) => equivalents[tool]?.[name]);
  const name = own ?? names.find((candidate) => candidate.replace(ourPrefix, "") === tool) ?? tool;
  return { name, arguments: JSON.stringify(equivalents[tool]?.[name]?.(input) ?? input) };
}
