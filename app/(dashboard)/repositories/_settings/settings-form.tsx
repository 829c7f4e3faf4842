"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import type { Settings } from "@/lib/domain/settings";
import type { RunnerStatus } from "@/lib/queries/runner";
import { addressOf } from "../_parts/address";
import { agentsOn, RunnerSelect } from "../_parts/runners";
import { AgentFields } from "./agent-fields";
import { BudgetFields } from "./budget-fields";
import { BuildFields } from "./build-fields";
import { LandingFields } from "./landing-fields";
import { onlyChanged, readSettings } from "./read-form";
import { ReviewFields } from "./review-fields";

interface Props {
  name: string;
  settings: Settings;
  runner: string | null;
  runners: RunnerStatus[];
}

export function SettingsForm({ name, settings, runner, runners }: Props): ReactNode {
  const router = useRouter();
  // What the fields were filled from, so that saving does not undo what another admin has changed since.
  const [shown, setShown] = useState(settings);
  const [shownRunner, setShownRunner] = useState(runner);
  const [saved, setSaved] = useState(false);
  const { submit, pending, error } = useSubmit(async (form) => {
    const changed = onlyChanged(readSettings(form, shown), shown);
    const typedRunner = form.get("runner")?.toString() || shownRunner;
    await api("PATCH", addressOf(name), {
      settings: changed,
      runner: typedRunner === shownRunner ? undefined : typedRunner,
    });
    setShownRunner(typedRunner);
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
      className="space-y-7 pt-2"
    >
      <LandingFields settings={shown}>
        <RunnerSelect runners={runners} chosen={shownRunner} />
      </LandingFields>
      <AgentFields cast={shown.agents} agents={agentsOn(runners, runner)} />
      <BuildFields settings={shown} />
      <ReviewFields settings={shown} />
      <BudgetFields budget={shown.budget} supervision={shown.supervision} />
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
