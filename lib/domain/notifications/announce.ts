import type { Person } from "../people";
import { phaseOf } from "../task/phase";
import type { Task } from "../task/task";
import type { TaskNotification } from "./notification";
import { whyTheirs, whyTurnOf } from "./turn";

export interface Change {
  before: Task;
  after: Task;
  at: string;
  /** Whoever made the change knows of it already. */
  by?: Pick<Person, "id">;
}

interface Announcement<Member> {
  notification: TaskNotification;
  told: { person: Member; why: string }[];
}

const ON_ENTERING = { person: "task.waiting", stopped: "task.stopped", final: "task.ended", machine: null } as const;

/** What kind of news a change is; most are none. */
export function newsIn({ before, after }: Change): TaskNotification["type"] | null {
  if (after.attempt !== before.attempt) return ON_ENTERING[phaseOf(after).turn];
  if (after.acceptances.length > before.acceptances.length) return "task.waiting";
  return after.assignee?.id === before.assignee?.id ? null : "task.assigned";
}

/** What is said of a change, and who in `team` is told. */
export function announce<Member extends Person>(
  type: TaskNotification["type"],
  change: Change,
  team: readonly Member[],
): Announcement<Member> {
  const { id, title, repository, state, assignee, stop, publication } = change.after;
  const reason = stop && { code: stop.code, message: stop.message };
  return {
    notification: {
      type,
      at: change.at,
      task: {
        id,
        title,
        repository: repository.name,
        state,
        assignee: assignee?.name ?? null,
        reason,
        publication: publication?.stage,
      },
      waitingFor: team.filter((person) => whyTurnOf(change.after, person, team)).map(({ name }) => name),
    },
    told: team.flatMap((person) => {
      const why = person.id !== change.by?.id && whyTold(type, change, person, team);
      return why ? [{ person, why }] : [];
    }),
  };
}

function whyTold(
  type: TaskNotification["type"],
  { before, after }: Change,
  person: Person,
  team: readonly Person[],
): string | null {
  if (type === "task.assigned" && person.id === after.assignee?.id) return "Assigned to you";
  const turn = whyTurnOf(after, person, team);
  if (type === "task.stopped" || type === "task.ended") return turn ?? whyTheirs(after, person);
  const hadTheTurn = after.attempt === before.attempt && whyTurnOf(before, person, team);
  return hadTheTurn ? null : turn;
}
