import type { ReactNode } from "react";
import { revealInProse, revealName } from "./invisible";

/** One statement, character for character, but for `code` spans. */
export function Statement({ text }: { text: string }): ReactNode {
  const parts = revealInProse(text).split(/`([^`\n]+)`/);
  return (
    <span className="whitespace-pre-line">
      {[...parts.entries()].map(([at, part]) =>
        at % 2 ? (
          <code key={at} className="code">
            {part}
          </code>
        ) : (
          part
        ),
      )}
    </span>
  );
}

export function Statements({ items, numbered }: { items: readonly string[]; numbered?: boolean }): ReactNode {
  const List = numbered ? "ol" : "ul";
  return (
    <List className={`space-y-1 pl-5 marker:text-muted ${numbered ? "list-decimal" : "list-disc"}`}>
      {[...items.entries()].map(([at, item]) => (
        <li key={at}>
          <Statement text={item} />
        </li>
      ))}
    </List>
  );
}

/** Paths, hosts or test names. */
export function Names({ items }: { items: readonly string[] }): ReactNode {
  return (
    <ul className="mt-1 max-h-48 space-y-0.5 overflow-y-auto font-mono text-xs/5 wrap-anywhere">
      {[...new Set(items)].map((item) => (
        <li key={item}>{revealName(item)}</li>
      ))}
    </ul>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="min-w-0 space-y-2">
      <h3 className="text-xs font-semibold text-muted">{title}</h3>
      {children}
    </section>
  );
}

/** Nothing at all when the list is empty. */
export function ListSection({ title, items }: { title: string; items: readonly string[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <Section title={title}>
      <Statements items={items} />
    </Section>
  );
}

/** Rows with no value are left out. */
export function Properties({ rows }: { rows: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-5 gap-y-1.5">
      {Object.entries(rows)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
