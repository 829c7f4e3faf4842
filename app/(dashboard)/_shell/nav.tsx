"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { ADMIN_PAGES, OWN_PAGES, WORK_PAGES } from "./pages";

export function Nav({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const section = useSection();
  return (
    <nav aria-label="Main" className="-mx-1 flex gap-0.5 max-md:order-last max-md:w-full">
      <Links pages={WORK_PAGES} current={section} />
      {isAdmin && (
        <Links pages={{ "/repositories": "Settings" }} current={section in ADMIN_PAGES ? "/repositories" : ""} />
      )}
    </nav>
  );
}

/** A second row, on the pages that "Settings" or the person's name leads to. */
export function SettingsNav({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const section = useSection();
  const pages = [OWN_PAGES, ...(isAdmin ? [ADMIN_PAGES] : [])].find((group) => section in group);
  if (!pages) return null;
  return (
    <div className="border-t">
      <nav aria-label="Settings" className="mx-auto flex max-w-6xl gap-0.5 overflow-x-auto px-3 py-1.5 sm:px-5">
        <Links pages={pages} current={section} />
      </nav>
    </div>
  );
}

function Links({ pages, current }: { pages: Record<string, string>; current: string }): ReactNode {
  return Object.entries(pages).map(([href, name]) => (
    <Link
      key={href}
      href={href}
      prefetch={false}
      aria-current={href === current ? "page" : undefined}
      className="rounded-md px-1.5 py-1.5 font-medium whitespace-nowrap text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:text-ink sm:px-2.5"
    >
      {name}
    </Link>
  ));
}

function useSection(): string {
  return `/${usePathname().split("/")[1]}`;
}
