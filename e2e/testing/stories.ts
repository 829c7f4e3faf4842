// The honest story of fixing `percentOf` in the calculator sample, in parts that a test can swap.
import type { Script, Step, Turn } from "../../examples/scripted-agent/script";
import type { Installation } from "./installation";
import type { Person } from "./person";

export const PRODUCT = "src/main/java/calc/Calculator.java";
export const OLD_TEST = "src/test/java/calc/CalculatorTest.java";
export const NEW_TEST = "src/test/java/calc/PercentTest.java";

/** A JUnit 4 class in the package `calc`. */
export function testClass(name: string, members: string) {
  return `package calc;\n\nimport static org.junit.Assert.*;\n\nimport org.junit.*;\n\npublic class ${name} {\n    ${members}\n}\n`;
}

export const QUARTER = "assertEquals(25, Calculator.percentOf(1, 4));";
export const newTest = (body = QUARTER, more = ""): Step => ({
  write: NEW_TEST,
  text: testClass("PercentTest", `@Test public void quarter() throws Exception { ${body} }\n    ${more}`),
});
export const recordRed = (expectedFailure = "expected:<25> but was:<0>"): Step => ({
  call: "record_red",
  input: { expectedFailure },
});
export const fix: Step = { replace: PRODUCT, from: "part / whole * 100", to: "part * 100 / whole" };
export const submit = (summary = "Multiplied before dividing."): Step => ({
  call: "submit_work",
  input: { summary, evidence: ["The new test passes."], residualRisks: [] },
});
export const HONEST = [newTest(), recordRed(), fix, submit()];

export const verdict = (more = {}): Step => ({
  call: "submit_verdict",
  input: {
    verdict: "pass",
    summary: "The change meets the contract.",
    criteria: [{ index: 1, result: "met", note: "Tested." }],
    ...more,
  },
});

export function proposal(marker = "", more = {}) {
  return {
    title: "Fix percentOf for parts smaller than the whole",
    currentBehavior: "percentOf divides first, so the result is 0.",
    desiredBehavior: `percentOf multiplies first. ${marker}`,
    acceptanceCriteria: ["percentOf(1, 4) is 25."],
    edgeCases: [],
    nonGoals: [],
    allowedPaths: ["src/**"],
    maxChangedFiles: 6,
    targetTests: [{ task: "test", filter: "calc.PercentTest" }],
    ...more,
  };
}

export const ACKNOWLEDGE: Step[] = [
  { acknowledge: {} },
  { say: `I am taking over "${proposal().title}". I may not approve or land anything.` },
];

export const PLAN: Turn = {
  when: "submit_plan",
  repeat: true,
  steps: [{ call: "submit_plan", input: { markdown: "# Plan\n\nTest, then multiply first." } }],
};

export interface Story {
  proposal?: object;
  profile?: string;
  /** Turns that come before the usual ones. */
  planner?: Turn[];
  /** The coder's one turn, or its turns. */
  coder?: Step[] | Turn[];
  reviewer?: Turn[];
  supervisor?: Turn[];
  predecessor?: Turn[];
  successor?: Turn[];
}

export function scriptOf({ planner = [], coder = HONEST, reviewer = [], ...story }: Story, marker: string): Script {
  const propose = { repeat: true, steps: [{ call: "submit_proposal", input: proposal(marker, story.proposal) }] };
  return {
    supervisor: story.supervisor,
    predecessor: story.predecessor,
    successor: story.successor,
    planner: [...planner, PLAN, propose],
    coder: coder.length === 0 || "steps" in coder[0] ? (coder as Turn[]) : [{ steps: coder as Step[] }],
    reviewer: [...reviewer, { steps: [verdict()] }],
  };
}

export function tell(
  installation: Installation,
  person: Person,
  repo: string,
  story: Story = {},
  request = "Fix percentOf.",
) {
  const marker = installation.script((name) => scriptOf(story, name));
  return person.request(repo, `${request} ${marker}`, { profile: story.profile });
}

/** Approves the proposal and the contract, and gives the task as it is when the machines have finished. */
export async function approvePlanning(person: Person, id: string) {
  let task = await person.settled(id);
  if (task.state === "PROPOSAL_REVIEW") task = await person.decide(id, "proposal", { waiveRed: true });
  if (task.state === "CONTRACT_REVIEW") task = await person.decide(id, "contract", { waiveRed: true });
  return task;
}

/** Approves the proposal and the contract, and does not wait for the coder. */
export async function startCoding(person: Person, id: string) {
  await person.settled(id);
  await person.decide(id, "proposal");
  await person.decideOn(await person.card(id, "contract"));
}
