import type { ReactNode } from "react";
import type { Session } from "@/lib/domain/task/task";
import { ScriptedBadge } from "./badge";

export function AgentName({ session: { agent, model, scripted } }: { session: Session }): ReactNode {
  return (
    <span>
      {agent} {scripted ? <ScriptedBadge /> : model && `(${model})`}
    </span>
  );
}
