import type { ReactNode } from "react";

export function Group({ title, hint, children }: { title: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="mb-3 space-y-0.5">
        <span className="block font-semibold">{title}</span>
        {hint && <span className="block text-muted">{hint}</span>}
      </legend>
      {children}
    </fieldset>
  );
}
