import type { ReactNode } from "react";
import { BrowserSwitch, EmailSwitch } from "@/app/(dashboard)/notifications/_parts/switches";
import type { Caller } from "@/lib/domain/people";
import { mailSender, wantsEmail } from "@/lib/queries/notifications";

export async function NotificationSettings({ person }: { person: Caller }): Promise<ReactNode> {
  const [wanted, sender] = await Promise.all([wantsEmail(person), mailSender()]);
  return (
    <section aria-label="Notifications" className="panel space-y-3 p-4">
      <div className="space-y-1">
        <h2 className="font-semibold">Notifications</h2>
        <p className="text-muted">When it is your turn, and when a task of yours stops or ends.</p>
      </div>
      <BrowserSwitch />
      <EmailSwitch address={person.email} wanted={wanted} isSetUp={sender !== ""} />
    </section>
  );
}
