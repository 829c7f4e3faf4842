import { z } from "zod";
import { profileSchema } from "../contract/proposal";
import { textSchema } from "../text";
import { attachmentIdsSchema } from "./notes";

export const requestSchema = z.strictObject({
  repo: textSchema(100, "name the repository"),
  request: textSchema(100_000, "the request is empty; say what should change"),
  profile: profileSchema.default("edit"),
  attachments: attachmentIdsSchema,
});
