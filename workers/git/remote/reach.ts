import { randomUUID } from "node:crypto";
import { exclusively } from "../exclusive";
import { inCheckout } from "../places";
import { type Outcome, type Place, tryGit } from "../run";

/** A remote of the user's checkout, which is reached with their own git credentials. */
export interface Remote {
  source: string;
  name: string;
  /** How long one call may take. */
  seconds: number;
  /** Ends the processes whose environment holds `marker`: git leaves its helpers running when it is stopped. */
  endMarked(marker: string): Promise<void>;
}

const MARK = "COUNTERSIGN_REMOTE_CALL";

/** How the user reaches their remotes. */
const TRANSPORT = /^GIT_(SSH|SSH_COMMAND|SSH_VARIANT|ASKPASS|SSL_\w+|PROXY_COMMAND)$/;

/** Nobody is there to answer, so whatever would ask fails at once. */
const NO_PROMPTS = { SSH_ASKPASS: "false", SSH_ASKPASS_REQUIRE: "force", GCM_INTERACTIVE: "never" };

/** Runs a git command that uses the network. Credentials in a URL are taken out of what it printed. */
export async function reach(remote: Remote, args: string[]): Promise<Outcome> {
  const call = randomUUID();
  const outcome = await tryGit(placeFor(remote, call), args, { seconds: remote.seconds });
  if (outcome.exitCode === null) await remote.endMarked(`${MARK}=${call}`);
  const stdout = Buffer.from(withoutCredentials(outcome.stdout.toString()));
  return { ...outcome, stdout, stderr: withoutCredentials(outcome.stderr) };
}

/** For work on our own refs of the remote. It is not the checkout's lock, so a slow remote holds up no landing. */
export function withRefsOf<Result>({ source }: Remote, work: () => Promise<Result>): Promise<Result> {
  return exclusively(`${source} remotes`, work);
}

/** Over HTTP even the user's name may be a token. */
export function withoutCredentials(text: string): string {
  return text.replace(/\b(https?:\/\/)[^\s/]*@/gi, "$1").replace(/(:\/\/[^\s/:@]*):[^\s/]*@/g, "$1@");
}

function placeFor({ source, name }: Remote, call: string): Place {
  const { cwd, env, config } = inCheckout(source);
  const transport = Object.entries(process.env).filter(([variable]) => TRANSPORT.test(variable));
  return {
    cwd,
    env: { ...env, ...(Object.fromEntries(transport) as Place["env"]), ...NO_PROMPTS, [MARK]: call },
    config: {
      ...config,
      "credential.interactive": "false",
      // The first would push every ref, and the second can tell a forge to merge.
      [`remote.${name}.mirror`]: "false",
      "push.pushOption": "",
    },
  };
}
