import type { ReactNode } from "react";

export function PageHeading({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <header className="space-y-1">
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      {children && <p className="text-muted">{children}</p>}
    </header>
  );
}
