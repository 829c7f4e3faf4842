import type { ReactNode } from "react";

export function Card({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="panel divide-y">
      <header className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-0.5 px-4 py-2.5">
        <h2 className="font-semibold">{title}</h2>
        {aside && <p className="text-muted">{aside}</p>}
      </header>
      {children}
    </section>
  );
}
