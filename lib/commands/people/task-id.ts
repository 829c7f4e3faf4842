import { randomInt } from "node:crypto";

/** Forty random bits, so that two installations on one repository do not collide; no letter looks like a digit. */
export function newTaskId(): string {
  const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  const group = (): string => Array.from({ length: 4 }, () => alphabet[randomInt(alphabet.length)]).join("");
  return `TASK-${group()}-${group()}`;
}
