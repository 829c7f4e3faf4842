import { CircleArrowRight, CircleCheck, CircleDot, CircleSlash, LoaderCircle, OctagonAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type State, turnOf } from "@/lib/domain/task/states";
import { TEXT, type Tone } from "./tone";

export function toneOf(state: State): Tone {
  if (state === "COMPLETED") return "good";
  return ({ person: "accent", stopped: "bad", machine: "neutral", final: "neutral" } as const)[turnOf(state)];
}

export function StateIcon({ state }: { state: State }): ReactNode {
  const turn = turnOf(state);
  const ended = state === "COMPLETED" ? CircleCheck : state === "ABORTED" ? CircleSlash : CircleArrowRight;
  const Icon = { person: CircleDot, stopped: OctagonAlert, machine: LoaderCircle, final: ended }[turn];
  return <Icon className={`${TEXT[toneOf(state)]} ${turn === "machine" ? "motion-safe:animate-spin" : ""}`} />;
}
