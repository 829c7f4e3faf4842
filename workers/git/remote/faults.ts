import { Fault } from "@/lib/domain/reasons";
import { oneLine } from "@/lib/domain/text";
import { causeOf, type Outcome } from "../run";
import type { Remote } from "./reach";

const NO_ENTRY =
  /could not read (Username|Password)|Authentication failed|Permission denied \(|Host key verification failed|returned error: 40[13]|unable to get password/i;
const UNREACHABLE =
  /unable to access|Could not resolve host|Could not read from remote|Connection (refused|reset|timed out)|repository .*not found|hung up unexpectedly/i;

/** Names why a call to the remote failed. */
export function remoteFault({ name, source, seconds }: Remote, { exitCode, stdout, stderr }: Outcome): Fault {
  const detail = `${stderr}${stdout}`.trim() || undefined;
  const cause = oneLine(/^ssh: .*/m.exec(stderr)?.[0] ?? causeOf(stderr), 300);
  if (exitCode === null) {
    const fix = "see whether a credential helper waits for someone, or raise remotes.timeoutSeconds in runner.json";
    return new Fault("limit.remote_time", `${name} did not answer in ${seconds} s; ${fix}, then retry.`, detail);
  }
  if (/returned error: 429/.test(stderr)) {
    return new Fault("limit.remote_rate", `${name} is limiting the rate of requests; retry in a while.`, detail);
  }
  if (NO_ENTRY.test(stderr)) {
    const fix = `make "git push ${name}" work in ${source} for the runner's user, with no prompt`;
    const message = `Git's credentials for ${name} are missing, expired or refused; ${fix}, then retry.`;
    return new Fault("setup.remote_credentials", message, detail);
  }
  const [, ref, refusal] = /^!\t.*:(.*)\t\[.*?\] \((.*)\)$/m.exec(stdout.toString()) ?? [];
  if (refusal) {
    const message = `${name} refused the push to ${ref} (${oneLine(refusal, 300)}); have it allowed there, then retry.`;
    return new Fault("landing.push_refused", message, detail);
  }
  if (UNREACHABLE.test(stderr)) {
    const message = `${name} could not be reached (${cause}); check the network and the remote's URL, then retry.`;
    return new Fault("setup.remote_unreachable", message, detail);
  }
  return new Fault("setup.remote", `Git failed to use ${name} (${cause}); fix that, then retry.`, detail);
}
