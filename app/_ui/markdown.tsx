import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { revealInProse } from "./invisible";

/** Parsing is not linear on hostile text, and it runs on the server. */
const MOST_PARSED = 30_000;

/** Text from a person or an agent. HTML stays text, and nothing is loaded from elsewhere. */
export function Markdown({ text }: { text: string }): ReactNode {
  if (text.length > MOST_PARSED) return <p className="whitespace-pre-wrap">{revealInProse(text)}</p>;
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm, hideNothing]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
}

const COMPONENTS: Components = {
  h1: "h4",
  h2: "h5",
  h3: "h6",
  h4: "h6",
  h5: "h6",
  a: ({ href, children }) => (
    <a href={href || undefined} title={href} target="_blank" rel="noreferrer nofollow" className="link">
      {children}
    </a>
  ),
};

/** An agent reads the source, so an approver must too: definitions would vanish, and an image would be fetched. */
function hideNothing(this: { data(): object }): (tree: Syntax) => void {
  const data: { micromarkExtensions?: object[] } = this.data();
  const disable = { null: ["definition", "gfmFootnoteDefinition", "labelStartImage"] };
  data.micromarkExtensions = [...(data.micromarkExtensions ?? []), { disable }];
  return showWhole;
}

interface Syntax {
  type: string;
  value?: string;
  children?: Syntax[];
  lang?: string | null;
  meta?: string | null;
  url?: string;
  title?: string | null;
  align?: unknown[] | null;
}

/** Also a fence's first line, a link's address, cells beyond a table's header, and characters that take no room. */
function showWhole(node: Syntax): void {
  const { type, children = [], url = "" } = node;
  const info = [node.lang, node.meta].filter(Boolean).join(" ");
  if (info && !/^[a-z+#]{1,10}$/.test(info)) node.value = `${info}\n${node.value}`;
  if (type === "table")
    node.align = Array(children.reduce((most, row) => Math.max(most, row.children?.length ?? 0), 0));
  const isItsAddress = ["", "http://", "mailto:"].some((scheme) => scheme + children[0]?.value === url);
  const unseen = [!isItsAddress && url, node.title].filter(Boolean).join(" ");
  if (unseen) children.push({ type: "text", value: ` (${unseen})` });
  node.value &&= revealInProse(node.value);
  children.forEach(showWhole);
}
