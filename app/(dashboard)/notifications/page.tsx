import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { PageHeading } from "@/app/_ui/page-heading";
import { hasRole } from "@/lib/domain/people";
import { listChannels, recentDeliveries } from "@/lib/queries/deliveries";
import { mailSender } from "@/lib/queries/notifications";
import { AdminsOnly } from "../people/_parts/admins-only";
import { Channels } from "./_parts/channels";
import { Deliveries } from "./_parts/deliveries";
import { Mail } from "./_parts/mail";

export const metadata: Metadata = { title: "Notifications" };

export default async function NotificationsPage(): Promise<ReactNode> {
  const person = await requirePerson("/notifications");
  if (!hasRole(person, "admin")) return <AdminsOnly title="Notifications" />;
  const [channels, deliveries, sender] = await Promise.all([listChannels(), recentDeliveries(), mailSender()]);
  return (
    <>
      <PageHeading title="Notifications">
        Sent when a task waits for someone, is assigned, stops or ends. They carry a link, and decide nothing.
      </PageHeading>
      <Channels channels={channels} />
      <Mail sender={sender} />
      <Deliveries deliveries={deliveries} />
    </>
  );
}
