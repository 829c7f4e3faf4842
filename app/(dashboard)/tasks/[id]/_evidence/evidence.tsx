import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { Markdown } from "@/app/_ui/markdown";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import { turnOf } from "@/lib/domain/task/states";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Supervision } from "../_supervision/supervision";
import { Activity } from "./activity/activity";
import { Brief } from "./brief";
import { Changes } from "./changes/changes";
import { Files } from "./files/files";
import { History } from "./history";
import { type Tab, Tabs } from "./tabs";
import { Tests } from "./tests/tests";
import { Try } from "./try/try";
import { UsageByRole } from "./usage";
import { BlindVerdict } from "./verdict";

/** A tab is there once it has something to show. */
export async function Evidence({ record }: { record: TaskRecord }): Promise<ReactNode> {
  const { task, report, red, gate, baseline, history } = record;
  const person = await requirePerson(`/tasks/${task.id}`);
  const [changes, outputs] = ["changes.json", "outputs.json"].map((name) => findEvidence(task.evidence, name));
  const running = turnOf(task.state) === "machine";
  const all: (Tab | false | null | undefined)[] = [
    changes && { id: "changes", name: "Changes", panel: <Changes record={record} person={person} /> },
    report !== null &&
      task.state !== "AWAITING_HUMAN" && {
        id: "report",
        name: "Report",
        panel: (
          <div className="panel p-4">
            <Markdown text={report} />
          </div>
        ),
      },
    (red ?? gate ?? baseline) && { id: "tests", name: "Tests", panel: <Tests {...record} /> },
    findEvidence(task.evidence, "review.md") && {
      id: "verdict",
      name: "Verdict",
      panel: <BlindVerdict task={task} verdict={task.verdict} />,
    },
    outputs && { id: "try", name: "Try it", panel: <Try task={task} outputs={outputs} /> },
    {
      id: "activity",
      name: "Activity",
      panel: <Activity taskId={task.id} running={running} scripted={scriptedRoles(record)} />,
    },
    Object.keys(task.usage).length > 0 && {
      id: "supervision",
      name: "Supervision",
      panel: <Supervision task={task} />,
    },
    { id: "brief", name: "Request", panel: <Brief {...record} /> },
    task.evidence.length > 0 && { id: "evidence", name: "Evidence", panel: <Files task={task} /> },
    {
      id: "history",
      name: "History",
      panel: (
        <>
          <UsageByRole usage={Object.values(task.usage)} />
          <History entries={history} />
        </>
      ),
    },
  ];
  const tabs = all.filter((tab) => tab instanceof Object);
  const first = preferredTabs(record).find((id) => tabs.some((tab) => tab.id === id)) ?? "activity";
  return <Tabs tabs={tabs} first={first} />;
}

function preferredTabs({ task }: TaskRecord): string[] {
  if (/^(budget\.|agent\.(no_progress|failure_condition))/.test(task.stop?.code ?? "")) return ["supervision"];
  if (turnOf(task.state) === "machine" || ["BLOCKED", "NEEDS_INPUT"].includes(task.state)) return ["activity"];
  if (task.state === "TEST_FAILED") return ["tests"];
  if (task.state === "NEEDS_HUMAN") return ["verdict"];
  return ["changes", "report", "verdict", "brief"];
}

function scriptedRoles({ task }: TaskRecord): string[] {
  return Object.entries(task.sessions).flatMap(([role, session]) => (session?.scripted ? [role] : []));
}
