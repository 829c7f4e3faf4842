import { expect, test } from "vitest";
import { z } from "zod";
import { Fault } from "@/lib/domain/reasons";
import { tool } from "./tools";

const schema = z.object({ title: z.string(), tests: z.array(z.object({ filter: z.string() })) });
const throwing = (error) => tool("submit", "Submits.", schema, () => Promise.reject(error));
const valid = { title: "A", tests: [] };

test("invalid input is refused with one reason for each fault, naming its field, and nothing runs", async () => {
  expect(await throwing(new Error("It ran.")).run({ tests: [{ filter: 1 }] })).toEqual({
    status: "refused",
    reasons: [
      { code: "agent.invalid_input", message: expect.stringMatching(/^title: /) },
      { code: "agent.invalid_input", message: expect.stringMatching(/^tests\.0\.filter: /) },
    ],
  });
});

test("a Fault becomes a refusal, and any other error is thrown", async () => {
  expect(await throwing(new Fault("scope.path", "Outside.")).run(valid)).toEqual({
    status: "refused",
    reasons: [{ code: "scope.path", message: "Outside." }],
  });
  await expect(throwing(new Error("A bug.")).run(valid)).rejects.toThrow("A bug.");
});
