import type { ReactNode } from "react";

interface Props {
  number: number;
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function Step({ number, title, aside, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="panel space-y-4 p-4">
      <h2 className="flex items-center gap-2 text-base font-semibold">
        <span aria-hidden className="grid size-6 place-items-center rounded-full border bg-sunken text-xs text-muted">
          {number}
        </span>
        {title} {aside}
      </h2>
      {children}
    </section>
  );
}
