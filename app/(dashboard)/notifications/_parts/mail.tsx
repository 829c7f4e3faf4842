import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";

export function Mail({ sender }: { sender: string }): ReactNode {
  return (
    <section aria-label="E-mail" className="panel space-y-1 p-4">
      <div className="flex items-center gap-2">
        <h2 className="font-semibold">E-mail</h2>
        <Badge tone={sender ? "good" : "neutral"}>{sender ? "Set up" : "Not set up"}</Badge>
      </div>
      {sender ? (
        <p className="text-muted">
          Sent from {sender}. Each person can turn it off in their{" "}
          <Link href="/account" prefetch={false} className="link">
            account
          </Link>
          .
        </p>
      ) : (
        <p className="text-muted">
          Start the runner with <code className="code">COUNTERSIGN_SMTP_URL=smtp://user:password@host:587</code> and{" "}
          <code className="code">COUNTERSIGN_MAIL_FROM=countersign@example.com</code>. The password is never stored.
        </p>
      )}
    </section>
  );
}
