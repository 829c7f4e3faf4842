import type { z } from "zod";
import type { Role } from "@/lib/domain/people";
import type { ANSWERS } from "./answers";

export interface Operation {
  summary: string;
  description?: string;
  /** The least role; a viewer by default. */
  role?: Role;
  /** No token may call it. */
  browser?: true;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  /** The schema that its command parses, or the media type of a body that is not JSON. */
  body?: z.ZodType | MediaType;
  status?: number;
  answer: keyof typeof ANSWERS | MediaType | MediaType[] | null;
}

type MediaType = `${string}/${string}`;

/** By method and path below `/api/v1`, such as `GET /tasks/{id}`. */
export type Operations = Record<`${string} /${string}`, Operation>;
