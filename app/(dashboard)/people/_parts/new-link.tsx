"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import type { IssuedLink } from "@/lib/auth/links";
import { Expiry } from "./expiry";

export function NewLink({ link }: { link: IssuedLink }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = (): void => {
    // Plain http on another host has no clipboard; the link is then left selected.
    field.current?.select();
    navigator.clipboard?.writeText(link.url).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  };
  return (
    <Notice tone="good" role="status" title={`Send this link to ${link.email}`}>
      <div className="flex gap-2">
        <input
          ref={field}
          aria-label={`Link for ${link.email}`}
          className="control min-w-0 font-mono"
          value={link.url}
          readOnly
        />
        <Button onClick={copy}>
          {copied ? <Check /> : <Copy />} {copied ? "Copied" : "Copy"}
        </Button>
      </div>
      <p className="text-xs text-muted">
        It is shown only now, works once for whoever has it, and <Expiry at={link.expiresAt} />.
      </p>
    </Notice>
  );
}
