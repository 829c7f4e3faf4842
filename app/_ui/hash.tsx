"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";

export function Hash({ value, label }: { value: string; label: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const [whole, setWhole] = useState(false);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      // Plain http on another host has no clipboard; the whole hash can still be selected.
      setWhole(true);
    }
  };
  if (whole) return <code className="code select-all">{value}</code>;
  return (
    <button
      type="button"
      title={value}
      onClick={copy}
      className="code relative inline-flex items-center gap-1 whitespace-nowrap text-ink hover:bg-line"
    >
      <span className="sr-only">{copied ? `Copied the ${label} ` : `Copy the ${label} `}</span>
      {value.slice(0, 10)}
      {copied ? <Check className="size-3 text-good" /> : <Copy className="size-3 text-muted" />}
    </button>
  );
}
