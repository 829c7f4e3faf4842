import type { Sandbox } from "@/workers/sandbox/policy";

interface Reach {
  command: string;
  args: string[];
  env: Record<string, string>;
  hosts: string[];
}

/**
 * For each port in $1, listens on the sandbox's own loopback and tunnels through the sandbox's proxy, which still
 * applies the policy. socat's first log line says that it listens. HTTP_PROXY is `http://USER:PASSWORD@HOST:PORT`.
 */
const forwardThenRun = `
proxy=\${HTTP_PROXY#http://}
for port in $1; do
  { trap '' PIPE
    socat -d -d "TCP4-LISTEN:$port,bind=127.0.0.1,fork,nodelay" \\
      "PROXY:127.0.0.1:localhost:$port,proxyport=\${proxy##*:},proxyauth=\${proxy%@*},nodelay" 2>&1 >/dev/null &
  } </dev/null | read -r listening
done
shift
exec "$@"`;

/**
 * A Linux sandbox has a loopback of its own, and reaches the runner's only through a proxy, which many programs
 * (Node's `fetch`, for one) ignore. This makes each allowed loopback port answer inside as it does outside.
 */
export function withLoopback(sandbox: Sandbox, { command, args, env, hosts: named }: Reach): Reach {
  const hosts = [...new Set(named.map((host) => host.replace(/^127\.0\.0\.1(?=:|$)/, "localhost")))];
  if (sandbox.mode === "off") return { command, args, env: withoutProxyForLoopback(env), hosts };
  if (process.platform !== "linux") return { command, args, env, hosts };
  const ports = hosts.flatMap((host) => /^localhost:(\d+)$/.exec(host)?.[1] ?? []);
  return { command: "/bin/sh", args: ["-c", forwardThenRun, "sh", ports.join(" "), command, ...args], env, hosts };
}

/** Otherwise an agent would send its tool calls, token and all, to the machine's own proxy. */
function withoutProxyForLoopback(env: Record<string, string>): Record<string, string> {
  const { NO_PROXY, no_proxy } = { ...process.env, ...env };
  const direct = [no_proxy ?? NO_PROXY, "127.0.0.1", "localhost"].filter(Boolean).join(",");
  return { ...env, NO_PROXY: direct, no_proxy: direct };
}
