import { readFileSync } from "node:fs";
import { type ParseError, parse, printParseErrorCode, visit } from "jsonc-parser";
import { Fault } from "@/lib/domain/reasons";

/** Reads JSON as people save it: with a byte order mark, CRLF, comments or trailing commas. */
export function readJsonFile(path: string): unknown {
  const text = readText(path);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split("\n").length;
    const problem = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    throw new Fault("input.json", `${path} is not valid JSON: ${problem.toLowerCase()} on line ${line}.`);
  }
  refuseRepeatedKeys(path, text);
  return value;
}

function readText(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") {
      throw new Fault("input.file", `${path} is not UTF-8 text; save it as UTF-8.`);
    }
    throw new Fault("input.file", `${path} cannot be read (${code}); check its path and permissions.`);
  }
}

/** The last would win in silence, and the first may be a list of protected paths. */
function refuseRepeatedKeys(path: string, text: string): void {
  const objects: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void objects.push(new Set()),
    onObjectEnd: () => void objects.pop(),
    onObjectProperty(key, _offset, _length, line) {
      if (objects.at(-1)?.has(key)) {
        throw new Fault("input.json", `${path} has "${key}" a second time on line ${line + 1}; keep one.`);
      }
      objects.at(-1)?.add(key);
    },
  });
}
