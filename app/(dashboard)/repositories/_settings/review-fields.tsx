import type { ReactNode } from "react";
import { Checkbox, Input } from "@/app/_ui/field";
import type { Settings } from "@/lib/domain/settings";
import { Group } from "./group";

export function ReviewFields({ settings }: { settings: Settings }): ReactNode {
  const { acceptance, outside } = settings;
  const tries = { type: "number", min: 0, max: 20, required: true } as const;
  return (
    <Group title="Review and acceptance">
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
        <Input
          label="Fix loops"
          hint="Further tries after the runner refuses the work."
          name="maxFixLoops"
          defaultValue={settings.maxFixLoops}
          {...tries}
        />
        <Input
          label="Reworks"
          hint="Rounds after a failed review, before a person is asked."
          name="maxReworks"
          defaultValue={settings.maxReworks}
          {...tries}
        />
        <Input
          label="Acceptances"
          hint="How many people must accept a change."
          name="approvals"
          type="number"
          min={1}
          max={10}
          defaultValue={acceptance.approvals}
          required
        />
        <Input
          label="Most results waiting"
          hint="No more coding starts while this many wait for acceptance or are being made."
          name="maxWaiting"
          type="number"
          min={1}
          max={10_000}
          defaultValue={settings.maxWaiting ?? ""}
          placeholder="No limit"
        />
      </div>
      <Checkbox
        label="The requester may accept their own task"
        name="requesterMayAccept"
        defaultChecked={acceptance.requesterMayAccept}
      />
      <Checkbox label="Accepting takes a passkey" name="passkey" defaultChecked={acceptance.passkey} />
      <Checkbox
        label="Withhold the coder's summary from each person until they have decided"
        name="withholdSummary"
        defaultChecked={settings.withholdSummary}
      />
      <Checkbox
        label="An outside system checks the coder's receipt, and tasks wait for it"
        name="outsideReceipt"
        defaultChecked={outside.receipt}
      />
      <Checkbox
        label="An outside system gives the verdict in place of the reviewer, and tasks wait for it"
        name="outsideReview"
        defaultChecked={outside.review}
      />
    </Group>
  );
}
