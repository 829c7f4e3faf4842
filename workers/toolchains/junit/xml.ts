import { XMLParser, XMLValidator } from "fast-xml-parser";
import { Fault } from "@/lib/domain/reasons";

export interface Element {
  tag: string;
  attributes: Record<string, string | undefined>;
  text: string;
  children: Element[];
}

type Node = Record<string, unknown> & { ":@"?: Record<string, string> };

const lowerCase = (name: string): string => name.toLowerCase();
const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  ignorePiTags: true,
  removeNSPrefix: true,
  parseTagValue: false,
  trimValues: false,
  cdataPropName: "#cdata",
  transformTagName: lowerCase,
  transformAttributeName: lowerCase,
  // A report is written where tests run, so no entity that it declares is ever expanded.
  processEntities: false,
});

export function rootOf(xml: string): Element {
  const text = xml.trim();
  if (text === "") throw badReport("is empty");
  const verdict = XMLValidator.validate(text);
  if (verdict !== true)
    throw badReport(`is not well-formed XML (line ${verdict.err.line}: ${verdict.err.msg.slice(0, 200)})`);
  const [root, second] = elementsOf(parse(text));
  if (!root || second) throw badReport("does not have exactly one root element");
  return root;
}

/** `cause` follows the report's name. */
export function badReport(cause: string): Fault {
  return new Fault("tests.report", cause);
}

function parse(text: string): Node[] {
  try {
    return parser.parse(text);
  } catch (error) {
    throw badReport(`cannot be read (${(error as Error).message})`);
  }
}

function elementsOf(nodes: Node[]): Element[] {
  return nodes.flatMap(({ ":@": attributes = {}, ...rest }) =>
    Object.entries(rest as Record<string, Node[]>)
      .filter(([tag]) => !/^[#?]/.test(tag))
      .map(([tag, content]) => ({
        tag,
        attributes: Object.fromEntries(
          Object.entries(attributes).map(([name, value]) => [name, unescaped(value).trim()]),
        ),
        text: content.map(textOf).join("").trim(),
        children: elementsOf(content),
      })),
  );
}

function textOf(node: Node): string {
  const [literal] = (node["#cdata"] ?? []) as Node[];
  return literal ? String(literal["#text"]) : unescaped(String(node["#text"] ?? ""));
}

const NAMED: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function unescaped(text: string): string {
  return text.replace(/&(lt|gt|amp|quot|apos|#\d{1,6}|#x[\da-fA-F]{1,5});/g, (_, name: string) => {
    return NAMED[name] ?? String.fromCodePoint(Number(`0${name.slice(1)}`));
  });
}
