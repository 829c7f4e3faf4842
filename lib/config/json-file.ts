import { readFileSync } from "node:fs";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { Fault } from "@/lib/domain/reasons";

/** Reads JSON as people save it: with a byte order mark, CRLF, comments or trailing commas. */
export function readJsonFile(path: string): unknown {
  const text = readText(path);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split("\n").length;
  const problem = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
  throw new Fault("input.json", `${path} is not valid JSON: ${problem.toLowerCase()} on line ${line}.`);
}

function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Fault("input.file", `${path} cannot be read (${code}); check its path and permissions.`);
  }
}
