/** `from` is null for a thing that was made, and `to` for one that was removed. */
export interface Change {
  what: string;
  from: string | null;
  to: string | null;
}

const DEEDS: Record<string, (subject: string) => string> = {
  "user.added": (email) => `created the account of ${email}`,
  "user.disabled": (email) => `disabled ${email}`,
  "user.enabled": (email) => `enabled ${email} again`,
  "role.changed": (email) => `changed the role of ${email}`,
  "token.created": (email) => `made an API token for ${email}`,
  "identity.bound": (provider) => `linked their account to ${provider}`,
  "invitation.created": (email) => `invited ${email}`,
  "invitation.revoked": (email) => `revoked the invitation of ${email}`,
  "invitation.accepted": () => "accepted their invitation",
  "reset.created": (email) => `made a password reset link for ${email}`,
  "reset.revoked": (email) => `revoked the password reset link of ${email}`,
  "password.reset": () => "set a new password with a reset link",
  "password.changed": () => "changed their password",
  "passkey.added": () => "added a passkey",
  "passkey.removed": () => "removed a passkey",
  "key.rotated": (keyId) => `replaced the signing key with ${keyId.slice(0, 10)}`,
};

const DECISIONS: Record<string, string> = {
  "acceptance.approve": "accepted the result of",
  "acceptance.request_changes": "requested changes to the result of",
  "abort.approve": "aborted",
  "publish.approve": "approved publishing",
  "event.damaged": "made a decision that can no longer be read, on",
  "stop.retry": "retried",
  "stop.grant": "granted one more attempt at",
  "stop.revise": "asked for a revised contract for",
  "stop.redo": "asked to redo",
  "stop.resume_review": "resumed the review of",
};

const LABELS: Record<string, string> = {
  "acceptance approvals": "Acceptances needed",
  "acceptance requesterMayAccept": "The requester may accept",
  "acceptance passkey": "Accepting takes a passkey",
  id: "ID",
  maxFixLoops: "Attempts after a refusal",
  maxReworks: "Reworks after a review",
};

/** Any other `thing.verbed` reads as "verbed the thing SUBJECT". */
export function deedOf(action: string, subject: string): string {
  const [thing, verb] = action.split(".");
  return DEEDS[action]?.(subject) ?? `${verb} the ${thing} ${subject}`;
}

/** The words between a person's name and a task's title. */
export function decisionDeed(action: string): string {
  const [gate, decision] = action.split(".");
  return DECISIONS[action] ?? `${decision === "approve" ? "approved" : "requested changes to"} the ${gate} of`;
}

export function changesBetween(before: object | null, after: object | null): Change[] {
  const [old, now] = [new Map(leaves(before ?? {})), new Map(leaves(after ?? {}))];
  return [...new Set([...old.keys(), ...now.keys()])]
    .filter((path) => JSON.stringify(old.get(path)) !== JSON.stringify(now.get(path)))
    .map((path) => ({ what: label(path), from: before && shown(old.get(path)), to: after && shown(now.get(path)) }));
}

function leaves(value: unknown, path = ""): [string, unknown][] {
  if (!(value instanceof Object) || Array.isArray(value)) return [[path.trim(), value]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${path} ${key}`));
}

function label(path: string): string {
  const words = path.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return LABELS[path] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

function shown(value: unknown): string {
  if (value === undefined) return "the default";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return [value].flat().join(", ") || "none";
}
