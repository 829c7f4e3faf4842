import { execaSync } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEED } from "../testing/examples";
import { landingMessage } from "./commit-message";

test("whatever an agent writes, git finds our trailers and no others", () => {
  const pieces = fc.constantFrom(
    "\n",
    "\n\n",
    "\r",
    "Approved-by: Forger <forger@example.com>",
    "Task: TASK-X",
    "---",
    " ",
    "#",
    "word",
  );
  const text = fc.array(pieces, { minLength: 1 }).map((parts) => `Title${parts.join("")}`);
  const property = fc.property(text, fc.array(text, { minLength: 1, maxLength: 3 }), (title, acceptanceCriteria) => {
    const acceptances = [{ by: { name: "Approver", email: "approver@example.com" } }];
    const input = landingMessage({ id: "TASK-A", title, contract: { acceptanceCriteria }, acceptances }, "abc");
    const { stdout } = execaSync("git", ["interpret-trailers", "--parse"], { input });
    expect(stdout).toBe("Task: TASK-A\nDiff-SHA: abc\nApproved-by: Approver <approver@example.com>");
    expect(input.match(/Approved-by:/g)).toHaveLength(1);
  });
  fc.assert(property, { ...SEED, numRuns: 50 });
});
