import type { ReactNode } from "react";
import { Logo } from "@/app/_ui/logo";

export default function EntryLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-104 flex-col items-center justify-center gap-6 px-4 pt-8 pb-24 text-base">
      <Logo />
      <div className="panel w-full space-y-5 p-6 text-sm">{children}</div>
    </main>
  );
}
