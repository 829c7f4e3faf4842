import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const LOOKS = {
  primary: "border-transparent bg-action text-white hover:bg-action/90",
  plain: "border-edge bg-surface hover:bg-sunken",
  quiet: "border-transparent text-muted hover:bg-sunken hover:text-ink",
  danger: "border-bad/40 bg-surface text-bad hover:bg-bad/10",
};
export type Look = keyof typeof LOOKS;

export function buttonClass(look: Look = "plain"): string {
  return `inline-flex h-9 shrink-0 items-center justify-center gap-1.5 rounded-md border px-3 font-medium whitespace-nowrap motion-safe:transition-colors disabled:pointer-events-none disabled:opacity-50 sm:h-8 ${LOOKS[look]}`;
}

export function Button({ look, className = "", ...props }: ComponentProps<"button"> & { look?: Look }): ReactNode {
  return <button type="button" className={`${buttonClass(look)} ${className}`} {...props} />;
}

export function LinkButton({ look, ...props }: ComponentProps<typeof Link> & { look?: Look }): ReactNode {
  return <Link className={buttonClass(look)} prefetch={false} {...props} />;
}
