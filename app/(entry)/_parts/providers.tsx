import type { ReactNode } from "react";
import { buttonClass } from "@/app/_ui/button";
import { providerNames } from "@/lib/auth/providers";

export function Providers({ next }: { next: string }): ReactNode {
  const providers = providerNames();
  if (providers.length === 0) return null;
  return (
    <div className="grid gap-2">
      {providers.map(({ id, name }) => (
        <a key={id} href={`/api/auth/start/${id}?${new URLSearchParams({ next })}`} className={buttonClass()}>
          Continue with {name}
        </a>
      ))}
      <p className="flex items-center gap-3 pt-3 text-xs text-muted before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line">
        or with a password
      </p>
    </div>
  );
}
