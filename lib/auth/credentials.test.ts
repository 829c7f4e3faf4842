import { expect, test } from "vitest";
import { useDatabase } from "@/lib/store/testing/databases";
import { checkCredentials } from "./credentials";
import { createUser } from "./users";

useDatabase("sqlite");

const password = "caf\u00e9 password";
const member = (email: string) => createUser({ email, password, role: "member" });
const times = (count: number, attempt) => Promise.all(Array.from({ length: count }, (_, index) => attempt(index)));

test("the right password signs in however its accents are encoded, and never counts against a limit", async () => {
  const user = await member("member@example.com");
  for (let round = 0; round < 12; round++) {
    expect(await checkCredentials("Member@example.com", password.normalize("NFD"), "home")).toMatchObject(user);
  }
});

test.each([true, false])(
  "ten guesses lock an address, from anywhere and in parallel (has an account: %s)",
  async (exists) => {
    const email = `${exists}@example.com`;
    if (exists) await member(email);
    const outcomes = await times(12, (index) => checkCredentials(email.toUpperCase(), "guess", `client ${index}`));
    expect(outcomes.filter((outcome) => outcome === "wrong")).toHaveLength(10);
    expect(await checkCredentials(email, password, "home")).toBe("limited");
  },
);

test("fifty guesses at different accounts lock that client alone", async () => {
  const user = await member("other@example.com");
  await times(50, (index) => checkCredentials(`${index}@example.com`, "guess", "guesser"));
  expect(await checkCredentials(user.email, password, "guesser")).toBe("limited");
  expect(await checkCredentials(user.email, password, "home")).toMatchObject(user);
});
