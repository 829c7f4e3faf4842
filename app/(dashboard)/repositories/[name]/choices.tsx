"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Checkbox } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import type { Offers } from "@/lib/domain/onboarding/offers";
import type { RunnerInfo } from "@/lib/domain/runner";
import type { Overrides } from "@/lib/domain/settings";
import { addressOf } from "../_parts/address";
import { AgentFields } from "../_settings/agent-fields";
import { Group } from "../_settings/group";
import { onlyChanged, readCast } from "../_settings/read-form";
import { Inputs } from "./inputs";

interface Props {
  name: string;
  overrides: Overrides;
  offers: Offers | undefined;
  isGradle: boolean;
  agents: RunnerInfo["agents"];
}

export function Choices({ name, overrides, offers, isGradle, agents }: Props): ReactNode {
  const router = useRouter();
  const { copyFiles = [], homeInputs = { gradleProperties: [], debugKeystore: false }, landing = "local" } = overrides;
  const chosen = {
    copyFiles,
    homeInputs,
    landing,
    agents: overrides.agents ?? {},
    remote: overrides.remote,
  };
  const remote = landing === "branch" ? (chosen.remote ?? "origin") : offers?.remote;
  const { submit, pending, error } = useSubmit(async (form) => {
    const ticked = (list: string): string[] => form.getAll(list).map(String);
    const typed: Overrides = {
      copyFiles: ticked("copyFiles"),
      homeInputs: { gradleProperties: ticked("gradleProperties"), debugKeystore: form.has("debugKeystore") },
      agents: readCast(form),
      ...(remote && form.get("landing") === "branch" ? { landing: "branch", remote } : { landing: "local" }),
    };
    await api("PATCH", addressOf(name), { settings: onlyChanged(typed, chosen) });
    await api("POST", `${addressOf(name)}/baseline`);
    router.refresh();
  });
  return (
    <form onSubmit={submit} spellCheck={false} autoCapitalize="off" className="space-y-6">
      <Inputs chosen={chosen} files={offers?.files ?? []} homeInputs={isGradle ? offers?.homeInputs : undefined} />
      <AgentFields cast={chosen.agents} agents={agents} />
      {remote && (
        <Group title="Where accepted work goes" hint="Acceptance never pushes.">
          <Checkbox
            type="radio"
            name="landing"
            value="local"
            defaultChecked={landing === "local"}
            label="On the local target branch"
          />
          <Checkbox
            type="radio"
            name="landing"
            value="branch"
            defaultChecked={landing === "branch"}
            label={
              <>
                On a branch of its own, which a person can publish to {remote} for a pull request{" "}
                {offers?.remote && <Badge tone="accent">Suggested</Badge>}
                {offers?.remote && (
                  <span className="block text-muted">
                    The target tracks {offers.remote}. If it is protected there, local commits could not be pushed.
                  </span>
                )}
              </>
            }
          />
        </Group>
      )}
      <ErrorNotice message={error} />
      <Button type="submit" look="primary" disabled={pending}>
        Save and run the baseline
      </Button>
    </form>
  );
}
