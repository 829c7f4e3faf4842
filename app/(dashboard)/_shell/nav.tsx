"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

const PAGES = { "/": "Queue", "/tasks": "Tasks", "/reviews": "Reviews", "/repositories": "Repositories" };

export function Nav(): ReactNode {
  const section = `/${usePathname().split("/")[1]}`;
  return (
    <nav aria-label="Main" className="-mx-1 flex gap-0.5 max-sm:order-last max-sm:w-full">
      {Object.entries(PAGES).map(([href, name]) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={href === section ? "page" : undefined}
          className="rounded-md px-2.5 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:text-ink"
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}
