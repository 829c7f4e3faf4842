import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

/** Parsing is not linear on hostile text, and it runs on the server. */
const MOST_PARSED = 30_000;

/** Text from a person or an agent. HTML stays text, and nothing is loaded from elsewhere. */
export function Markdown({ text }: { text: string }): ReactNode {
  if (text.length > MOST_PARSED) return <p className="whitespace-pre-wrap">{text}</p>;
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
  a: ({ href, title, children }) => (
    <a href={href || undefined} title={href} target="_blank" rel="noreferrer nofollow" className="link">
      {children}
      {title && ` (${title})`}
    </a>
  ),
};

/** An agent reads the source, so an approver must too: definitions would vanish, and an image would be fetched. */
function hideNothing(this: { data(): object }): void {
  const data: { micromarkExtensions?: object[] } = this.data();
  const disable = { null: ["definition", "gfmFootnoteDefinition", "labelStartImage"] };
  data.micromarkExtensions = [...(data.micromarkExtensions ?? []), { disable }];
}
