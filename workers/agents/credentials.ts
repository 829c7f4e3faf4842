const credentialName = /(key|token|secret|password|passwd|credentials?|authorization|cookie|^access|^refresh)(_id)?$/i;

/** Shorter values, such as the `ollama` that stands in for a key, would redact ordinary words. */
const shortestSecret = 8;

/** Finds, at any depth, the values whose names mark them as credentials, and the passwords in addresses. */
export function credentialsIn(settings: object): string[] {
  const found = Object.entries(settings).flatMap(([name, value]): string[] => {
    if (typeof value === "object" && value !== null) return credentialsIn(value);
    if (typeof value !== "string") return [];
    if (credentialName.test(name)) return [value.replace(/^(Bearer|Basic) +/i, "")];
    return URL.canParse(value) ? [new URL(value).password] : [];
  });
  return [...new Set(found)].filter((value) => value.length >= shortestSecret);
}
