import { Fault, isFault } from "@/lib/domain/reasons";

const credentialName =
  /(key|token(_bedrock)?|secret|password|passwd|credentials?|authorization|cookie|^access|^refresh)(_id)?$/i;

/** Shorter values, such as the `ollama` that stands in for a key, would redact ordinary words. */
const shortestSecret = 8;

/** Finds, at any depth, the values whose names mark them as credentials, and the passwords in addresses. */
export function credentialsIn(settings: object): string[] {
  const found = Object.entries(settings).flatMap(([name, value]): string[] => {
    // These settings of Codex hold the names of variables.
    if (name.startsWith("env_")) return [];
    if (typeof value === "object" && value !== null) return credentialsIn(value);
    if (typeof value !== "string") return [];
    // A variable that holds header lines, such as ANTHROPIC_CUSTOM_HEADERS.
    if (/_HEADERS$/.test(name)) return credentialsIn(Object.fromEntries(value.split("\n").map(nameAndValue)));
    if (credentialName.test(name)) return [value.replace(/^(Bearer|Basic) +/i, "")];
    return URL.canParse(value) ? [new URL(value).password] : [];
  });
  return [...new Set(found)].filter((value) => value.length >= shortestSecret);
}

function nameAndValue(header: string): string[] {
  return header.trim().split(/\s*:\s*(.*)/);
}

/** Null if `work` throws a Fault, as it does for an agent that cannot start. */
export function unlessFault<T>(work: () => T): T | null {
  try {
    return work();
  } catch (error) {
    if (isFault(error)) return null;
    throw error;
  }
}

export function loginExpired(login: string, command: string): Fault {
  const fix = `send one message in your own \`${command}\`, which renews it`;
  return new Fault("setup.agent", `${login} has expired: ${fix}, then retry.`);
}
