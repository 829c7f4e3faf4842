import type { Operations } from "../operation";
import { EVIDENCE, NEWS } from "./evidence";
import { REVIEWERS } from "./reviewers";
import { AUDIT, PEOPLE, REPOSITORIES } from "./setup";
import { DECISIONS, TASKS } from "./tasks";

/** Every route under `/api/v1`, by heading. A test compares it with the app folder. */
export const GROUPS: Record<string, Operations> = {
  Tasks: TASKS,
  Decisions: DECISIONS,
  Evidence: EVIDENCE,
  "Outside reviewers": REVIEWERS,
  News: NEWS,
  Repositories: REPOSITORIES,
  "People, tokens and webhooks": PEOPLE,
  Audit: AUDIT,
  Reference: { "GET /openapi.json": { summary: "Read this reference as OpenAPI 3.1", answer: "OpenApi" } },
};
