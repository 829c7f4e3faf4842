// What the crash test's tasks go through. Between them they reach every state, and any turn can be played again.
import type { Turn } from "../../examples/scripted-agent/script";
import { feature } from "../testing/instant-build";
import { ACKNOWLEDGE, type Story, submit, verdict } from "../testing/stories";

export const PLOTS = [
  "rotated",
  "asks",
  "reworked",
  "aborted",
  "refused",
  "superseded",
  "escalated",
  "obstructed",
] as const;
export type Plot = (typeof PLOTS)[number] | "plain";

/** What the person says, to a question or an escalation. */
export const GO_ON = "GO-ON";

export function storyOf(plot: Plot, name: string): Story {
  const { steps, proposal } = feature(name);
  const works: Turn = { repeat: true, steps };
  const story = { proposal, coder: [works] };
  const unmet = [{ index: 1, result: "unmet", note: "Not yet." }];
  switch (plot) {
    case "asks":
      return { ...story, planner: [{ steps: [{ call: "ask_questions", input: { questions: ["Round down?"] } }] }] };
    case "refused":
      return { ...story, coder: [{ steps: [submit(), submit()] }, works] };
    case "reworked":
      return {
        ...story,
        coder: [{ when: "DO-MORE", repeat: true, steps: feature(name, "DID-MORE").steps }, works],
        reviewer: [
          { when: "DID-MORE", steps: [verdict()] },
          { steps: [verdict({ verdict: "fail", summary: "DO-MORE", criteria: unmet })] },
        ],
      };
    case "escalated":
      return {
        ...story,
        reviewer: [
          { when: GO_ON, steps: [verdict()] },
          { steps: [verdict({ verdict: "escalate", summary: "Is it?" })] },
        ],
      };
    case "rotated":
      return {
        ...story,
        coder: [
          { when: "that you took over from", ...works },
          { repeat: true, steps: [BLOCK] },
        ],
        predecessor: [{ repeat: true, steps: [{ call: "submit_checkpoint", input: { next: ["All of it."] } }] }],
        successor: [{ repeat: true, steps: ACKNOWLEDGE }],
      };
    default:
      return story;
  }
}

const BLOCK = { call: "report_blocked", input: { reason: "Another session should take over." } };
