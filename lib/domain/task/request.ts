import { z } from "zod";
import { profileSchema } from "../contract/proposal";
import { scheduleSchema } from "../schedule/schedule";
import { castSchema } from "../settings";
import { textSchema } from "../text";
import { attachmentIdsSchema } from "./notes";

export const requestSchema = z.strictObject({
  repo: textSchema(100, "name the repository"),
  request: textSchema(100_000, "the request is empty; say what should change"),
  profile: profileSchema.default("edit"),
  agents: castSchema.default({}).describe("Agents for this task, in place of the repository's."),
  ...scheduleSchema.partial().shape,
  attachments: attachmentIdsSchema,
});
