import type { GateReport, RedReport } from "../evidence/reports";
import { withStatus } from "../proof/inventory";
import type { Task } from "../task/task";
import { bullets, count, fenced, listOf, oneLine, sections } from "../text";
import { inert } from "./inert";

/** GitHub takes 65,536 characters, and escaping can treble a text. */
const CRITERIA_BUDGET = 10_000;
const MOST_WAIVERS = 10;

interface Facts {
  red: RedReport | null;
  gate: GateReport | null;
  /** The task's page. */
  link: string | undefined;
  /** The commit's own. A forge may make a squashed commit's message of this text. */
  trailers: string;
}

/** The text of a pull request. Each line begins with our own words, so that none can be a quick action or a trailer. */
export function describeChange(task: Task, { red, gate, link, trailers }: Facts): string {
  const { id, issue, contract, verdict } = task;
  const origin = [
    link ? `The evidence: [${id}](${link}).` : `${id} in Countersign.`,
    issue && `Asked for in ${issue.url}`,
  ];
  return sections(origin.filter(Boolean).join(" "), {
    Change: `> ${plain(contract?.desiredBehavior ?? "", 2000)}`,
    Criteria: bullets(criteriaOf(task)),
    Proof: bullets([redOf(task, red), gate ? greenOf(gate) : "GREEN: no run is on record."]),
    "Blind review": `Verdict: **${verdict?.verdict}**. ${plain(verdict?.summary ?? "", 2000)}`,
    Approvals: `${bullets(approvalsOf(task))}\n\n${fenced(trailers)}`,
  });
}

function criteriaOf({ contract, verdict }: Task): string[] {
  const criteria = contract?.acceptanceCriteria ?? [];
  const room = Math.floor(CRITERIA_BUDGET / criteria.length);
  return criteria.map((text, at) => `**${verdict?.criteria[at]?.result ?? "unverified"}**: ${plain(text, room)}`);
}

function redOf({ contract }: Task, red: RedReport | null): string {
  if (contract?.testPolicy === "not-required" || !red) return "RED: waived, so no test was proved to fail first.";
  const tests = listOf(red.tests.map((test) => plain(test, 200)));
  const depended = red.dependedOn ? " This depended on edits that the evidence shows." : "";
  return `RED: ${count(red.tests.length, "test")} failed without the change, as predicted: ${tests}.${depended}`;
}

function greenOf({ run, flaky, knownFailures }: GateReport): string {
  const caveats = [
    flaky.length > 0 && `${count(flaky.length, "test")} passed only on a retry.`,
    knownFailures.length > 0 && `The gate ignored ${count(knownFailures.length, "known failure")}.`,
  ];
  return [`GREEN: ${count(withStatus(run, "passed").length, "test")} passed with it, on a clean copy.`, ...caveats]
    .filter(Boolean)
    .join(" ");
}

function approvalsOf({ decisions, acceptances }: Task): string[] {
  const approved = (gate: string): string =>
    plain(decisions.findLast((made) => made.gate === gate && made.decision === "approve")?.by.name ?? "");
  const waivers = acceptances.flatMap(({ by, waivers = {} }) =>
    Object.entries(waivers).map(([id, why]) => `Waived by ${plain(by.name)}, ${plain(id)}: ${plain(why, 300)}`),
  );
  return [
    `Proposal: ${approved("proposal")}`,
    `Contract: ${approved("contract")}`,
    `Result: ${acceptances.map(({ by }) => plain(by.name)).join(", ")}`,
    `Publishing: ${approved("publish")}`,
    ...waivers.slice(0, MOST_WAIVERS),
    ...(waivers.length > MOST_WAIVERS ? [`And ${count(waivers.length - MOST_WAIVERS, "more waiver")}.`] : []),
  ];
}

/** One line with no markup, no reference and no trailer's name. */
function plain(text: string, limit?: number): string {
  return inert(oneLine(text, limit)).replace(/[\\`*_[\]<>|~$&#]|(?<=Task|Diff-SHA|Approved-by):|^[-+/=]/gi, "\\$&");
}
