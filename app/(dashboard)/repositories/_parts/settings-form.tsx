"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Checkbox, Input, Select, TextArea } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import type { RunnerInfo } from "@/lib/domain/runner";
import type { Settings } from "@/lib/domain/settings";
import { addressOf } from "./address";
import { BudgetFields } from "./budget-fields";
import { changedSettings, ROLES, TASK_KINDS } from "./settings-fields";

interface Props {
  name: string;
  settings: Settings;
  agents: RunnerInfo["agents"];
}

const LISTS = {
  testPaths: ["Test paths", "One glob a line. Files that match count as tests."],
  protectedPaths: [
    "Further protected paths",
    "One glob a line. Build scripts, CI and agents' instructions are always protected.",
  ],
  dependencyHosts: ["Further dependency hosts", "One host a line, which builds may reach besides those detected."],
  copyFiles: [
    "Files copied into builds",
    "One ignored file a line. Warning: test code, which an agent writes, can read them.",
  ],
  knownFailures: [
    "Known failures",
    "One test a line, as in :test calc.CalculatorTest.divides. The gate ignores them, and every card lists them.",
  ],
} as const;

export function SettingsForm({ name, settings, agents }: Props): ReactNode {
  const router = useRouter();
  // What the fields were filled from, so that saving does not undo what another admin has changed since.
  const [shown, setShown] = useState(settings);
  const [saved, setSaved] = useState(false);
  const { submit, pending, error } = useSubmit(async (form) => {
    const changed = changedSettings(form, shown);
    await api("PATCH", addressOf(name), { settings: changed });
    setShown({ ...shown, ...changed });
    setSaved(true);
    router.refresh();
  });
  return (
    <form
      onSubmit={submit}
      onChange={() => setSaved(false)}
      spellCheck={false}
      autoCapitalize="off"
      className="space-y-5"
    >
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
        <Input label="Target branch" name="targetBranch" defaultValue={shown.targetBranch} required />
        {ROLES.map((role) => (
          <AgentSelect key={role} name={role} chosen={shown.agents[role]} agents={agents} />
        ))}
        {TASK_KINDS.map((kind) => (
          <Input
            key={kind}
            label={`${capital(kind)} tasks`}
            name={kind}
            defaultValue={shown.toolchain[kind].join(" ")}
            placeholder="None"
            required={kind === "test"}
          />
        ))}
      </div>
      <div className="grid gap-4 sm:grid-cols-2">
        {(Object.keys(LISTS) as (keyof typeof LISTS)[]).map((list) => (
          <TextArea
            key={list}
            label={LISTS[list][0]}
            hint={LISTS[list][1]}
            name={list}
            defaultValue={shown[list].join("\n")}
            rows={2}
            className="font-mono sm:text-xs/5"
          />
        ))}
      </div>
      <div className="grid gap-4 sm:grid-cols-3">
        <Input
          label="Fix loops"
          hint="Further tries after the runner refuses the work."
          name="maxFixLoops"
          type="number"
          min={0}
          max={20}
          defaultValue={shown.maxFixLoops}
          required
        />
        <Input
          label="Reworks"
          hint="Rounds after a failed review, before a person is asked."
          name="maxReworks"
          type="number"
          min={0}
          max={20}
          defaultValue={shown.maxReworks}
          required
        />
        <Input
          label="Acceptances"
          hint="How many people must accept a change."
          name="approvals"
          type="number"
          min={1}
          max={10}
          defaultValue={shown.acceptance.approvals}
          required
        />
      </div>
      <BudgetFields budget={shown.budget} supervision={shown.supervision} />
      <Checkbox
        label="The requester may accept their own task"
        name="requesterMayAccept"
        defaultChecked={shown.acceptance.requesterMayAccept}
      />
      <Checkbox
        label="Withhold the coder's summary from each person until they have decided"
        name="withholdSummary"
        defaultChecked={shown.withholdSummary}
      />
      <ErrorNotice message={error} />
      <div className="flex items-center gap-3">
        <Button type="submit" look="primary" disabled={pending}>
          Save settings
        </Button>
        <p role="status" className="text-muted">
          {saved && "Saved. A sealed contract keeps the rules that it was approved with."}
        </p>
      </div>
    </form>
  );
}

function AgentSelect({ name, chosen, agents }: { name: string; chosen?: string } & Pick<Props, "agents">): ReactNode {
  return (
    <Select label={capital(name)} name={name} defaultValue={chosen}>
      <option value="">{name === "supervisor" ? "None: the runner's own checks" : "The runner's choice"}</option>
      {chosen && !agents.some((agent) => agent.name === chosen) && (
        <option value={chosen}>{chosen} (not on the runner)</option>
      )}
      {agents.map((agent) => (
        <option key={agent.name} value={agent.name}>
          {agent.name}
          {agent.scripted ? " (scripted agent)" : agent.model && ` (${agent.model})`}
        </option>
      ))}
    </Select>
  );
}

function capital(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
