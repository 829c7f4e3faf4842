import { z } from "zod";
import { currentEvidence, type EvidenceRef } from "@/lib/domain/evidence/evidence";
import { requestSchema } from "@/lib/domain/task/request";
import { STATE_NAMES } from "@/lib/domain/task/states";
import type { TaskSummary } from "@/lib/queries/task";
import { follow } from "../client/follow";
import type { Server } from "../client/server";
import { findTasks, repositoriesOf, requestTask } from "../client/tasks";

/** Of evidence, in one answer. */
const MOST_CHARACTERS = 40_000;

interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  writes?: boolean;
  run(server: Server, input: z.output<Input>, signal: AbortSignal): Promise<object>;
}

const id = z.string().describe("The task's ID.");

export const TOOLS: Tool[] = [
  tool({
    name: "list_repositories",
    description: "Lists the repositories in which a task can be requested.",
    input: z.strictObject({}),
    run: async (server) => ({
      items: (await repositoriesOf(server)).map(({ name, path, status }) => ({ name, path, status })),
    }),
  }),
  tool({
    name: "request_task",
    description:
      "Requests one change that a user could notice; with the read profile, a report. Say what happens now and what " +
      "should. Without repo, it is the one that holds the working folder, or the only one.",
    input: requestSchema
      .omit({ attachments: true })
      .partial({ repo: true })
      .extend({ key: z.string().optional().describe("Sending the same request with this key again is harmless.") }),
    writes: true,
    run: async (server, input) => view(server, await requestTask(server, input)),
  }),
  tool({
    name: "list_tasks",
    description: "Lists the newest 50 tasks that match. q searches the ID, title and request.",
    input: z.strictObject({ state: z.enum(STATE_NAMES), repo: z.string(), q: z.string() }).partial(),
    async run(server, filter) {
      const { items, more } = await findTasks(server, filter, 50);
      return { items: items.map(({ id, title, repo, state }) => ({ id, title, repo, state })), more };
    },
  }),
  tool({
    name: "get_task",
    description: "Gives a task's state, whose turn it is, any questions, and the names of its evidence.",
    input: z.strictObject({ id }),
    async run(server, { id }) {
      const { items } = await server.json<{ items: EvidenceRef[] }>(`${server.pathOf(id)}/evidence`);
      const evidence = currentEvidence(items).map(({ name, producer, round }) => ({ name, producer, round }));
      return { ...view(server, await server.json(server.pathOf(id))), evidence };
    },
  }),
  tool({
    name: "wait_for_task",
    description:
      "Waits until it is a person's turn, or the task has stopped or ended; with leaves, until it has left that " +
      "state. If the time runs out first, it gives the task as it is: call it again.",
    input: z.strictObject({
      id,
      leaves: z.enum(STATE_NAMES).optional(),
      // Clients give a call 60 seconds.
      seconds: z.int().min(1).max(50).default(45),
    }),
    async run(server, { id, leaves, seconds }, cancelled) {
      const ended = new AbortController();
      const timer = setTimeout(() => ended.abort(), seconds * 1000).unref();
      cancelled.addEventListener("abort", () => ended.abort());
      const look = ({ state, turn }: TaskSummary): boolean => (leaves ? state !== leaves : turn !== "machine");
      return view(server, await follow(server, id, { look, signal: ended.signal }).finally(() => clearTimeout(timer)));
    },
  }),
  tool({
    name: "answer_questions",
    description: "Answers the planner's questions. They are for the person: ask them, and send what they say.",
    input: z.strictObject({ id, answer: z.string() }),
    writes: true,
    run: async (server, { id, answer }) =>
      view(server, await server.json(`${server.pathOf(id)}/answers`, { body: { answer } })),
  }),
  tool({
    name: "read_evidence",
    description: "Reads a piece of evidence, such as proposal.json, diff.patch or review.md. Go on from nextOffset.",
    input: z.strictObject({
      id,
      name: z.string(),
      round: z.int().min(1).optional().describe("The latest by default."),
      offset: z.int().min(0).default(0),
    }),
    async run(server, { id, name, round, offset }) {
      const whole = (await server.evidence(id, name, round)).toString();
      // Never half a character.
      const text = whole.slice(offset, offset + MOST_CHARACTERS).replace(/[\uD800-\uDBFF]$/, "");
      const end = offset + text.length;
      return { text, length: whole.length, nextOffset: end < whole.length ? end : null };
    },
  }),
];

function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

function view(server: Server, task: TaskSummary): object {
  return { ...task, url: server.pageOf(task.id) };
}
