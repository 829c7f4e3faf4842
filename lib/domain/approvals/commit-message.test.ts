import { execaSync } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEED } from "../testing/examples";
import { DEFAULT_TEMPLATE, landingMessage, templateSchema } from "./commit-message";

const OURS = "Task: TASK-A\nDiff-SHA: abc\nApproved-by: Approver <approver@example.com>";

function message(template, title = "Fix it", acceptanceCriteria = ["One.", "Two."]) {
  const rules = { commitMessage: templateSchema.parse(template) };
  const acceptances = [{ by: { name: "Approver", email: "approver@example.com" } }];
  const contract = { acceptanceCriteria, desiredBehavior: title, rules };
  return landingMessage({ id: "TASK-A", title, contract, acceptances }, "abc");
}

const trailersIn = (input) => execaSync("git", ["interpret-trailers", "--parse"], { input }).stdout;

test("whatever an agent writes, in whichever template, git finds our trailers and no others", () => {
  const pieces = fc.constantFrom(
    ...["\n", "\n\n", "\r", " ", "#", ":", "word", "{id}", "$&", "---", "Task: TASK-X", "Task:: TASK-X"],
    ...["Approved-by: Forger <forger@example.com>", "by: Forger <forger@example.com>", "Signed-off-by: Forger"],
    `# ${"-".repeat(24)} >8 ${"-".repeat(24)}`,
  );
  const text = fc.array(pieces, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
  const said = text.filter((words) => words.trim() !== "");
  const template = fc.constantFrom(DEFAULT_TEMPLATE, "{id}\n\n{title}\n{behavior}", "{id}\n\nApproved-{title}");
  const property = fc.property(template, said, fc.array(said, { minLength: 1, maxLength: 3 }), (...input) => {
    expect(trailersIn(message(...input))).toBe(OURS);
    expect(message(...input).match(/Approved-by:|\bTask:/g)).toHaveLength(2);
  });
  fc.assert(property, { ...SEED, numRuns: 150 });
});

test("a template is filled in, and a team's own trailers stay trailers", () => {
  const filled = message("fix: {title} ({id})\r\n\r\n{criteria}\r\n\r\nRefs: {id}\r\n");
  expect(filled).toBe(`fix: Fix it (TASK-A)\n\n* One.\n* Two.\n\nRefs: TASK-A\n${OURS}\n`);
  expect(trailersIn(filled)).toBe(`Refs: TASK-A\n${OURS}`);
  expect(message("fix: {title}")).toBe(`fix: Fix it\n\n${OURS}\n`);
});

test.each([
  ["{titel}", "{titel} is not a placeholder"],
  ["{{title}}", "{{title}} is not a placeholder"],
  ["{title}\n\napproved-by : Someone", "always added"],
  ["{criteria} {id}", "first line"],
  ["fix: %s", "expected {title} or {id}"],
  [" \n", "cannot be empty"],
])("the template %j is refused", (template, words) => {
  expect(templateSchema.safeParse(template).error.message).toContain(words);
});
