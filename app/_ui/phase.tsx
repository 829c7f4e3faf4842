import {
  CircleArrowRight,
  CircleCheck,
  CircleDot,
  CircleSlash,
  Clock,
  GitPullRequestArrow,
  LoaderCircle,
  OctagonAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import type { TaskSummary } from "@/lib/queries/task";
import { TEXT, type Tone } from "./tone";

type Shown = Pick<TaskSummary, "state" | "turn" | "publication" | "waiting">;

export function toneOf(task: Shown): Tone {
  if (iconOf(task) === CircleCheck) return "good";
  return ({ person: "accent", stopped: "bad", machine: "neutral", final: "neutral" } as const)[task.turn];
}

export function PhaseIcon({ task }: { task: Shown }): ReactNode {
  const Icon = iconOf(task);
  return <Icon className={`${TEXT[toneOf(task)]} ${Icon === LoaderCircle ? "motion-safe:animate-spin" : ""}`} />;
}

function iconOf({ state, turn, publication, waiting }: Shown): typeof CircleDot {
  if (waiting) return Clock;
  if (turn === "machine") return publication?.stage === "published" ? GitPullRequestArrow : LoaderCircle;
  if (turn !== "final") return turn === "person" ? CircleDot : OctagonAlert;
  if (state === "SUPERSEDED") return CircleArrowRight;
  return (publication ? publication.stage === "merged" : state === "COMPLETED") ? CircleCheck : CircleSlash;
}
