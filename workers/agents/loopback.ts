import type { Sandbox } from "@/workers/sandbox/policy";

interface Reach {
  command: string;
  args: string[];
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
export function withLoopback(sandbox: Sandbox, { command, args, hosts: named }: Reach): Reach {
  const hosts = [...new Set(named.map((host) => host.replace(/^127\.0\.0\.1(?=:|$)/, "localhost")))];
  if (sandbox.mode === "off" || process.platform !== "linux") return { command, args, hosts };
  const ports = hosts.flatMap((host) => /^localhost:(\d+)$/.exec(host)?.[1] ?? []);
  return { command: "/bin/sh", args: ["-c", forwardThenRun, "sh", ports.join(" "), command, ...args], hosts };
}
