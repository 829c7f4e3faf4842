import type { ReactNode } from "react";
import { LinkButton } from "@/app/_ui/button";
import { Fold } from "@/app/_ui/fold";
import { Properties } from "@/app/_ui/prose";
import { hasRole, type Person } from "@/lib/domain/people";
import type { RepositoryView } from "@/lib/queries/repositories";
import type { RunnerStatus } from "@/lib/queries/runner";
import { editable } from "../_settings/read-form";
import { SettingsForm } from "../_settings/settings-form";
import { addressOf, requestAddress } from "./address";
import { ChangeButton } from "./change-button";
import { Remove } from "./remove";
import { agentsOn } from "./runners";
import { Standing, StatusBadge } from "./standing";
import { buildRows, choiceRows } from "./summary";

interface Props {
  repository: RepositoryView;
  runners: RunnerStatus[];
  person: Person;
}

export function Repository({ repository, runners, person }: Props): ReactNode {
  const { name, path, runner, status, settings, overrides } = repository;
  const isAdmin = hasRole(person, "admin");
  return (
    <section aria-label={name} className="panel space-y-4 p-4">
      <header className="flex flex-wrap items-start justify-between gap-2">
        <div className="min-w-0 space-y-0.5">
          <h2 className="flex items-center gap-2 text-base font-semibold">
            {name} <StatusBadge repository={repository} />
          </h2>
          <p className="font-mono text-xs text-muted wrap-anywhere">
            {runners.length > 1 && runner ? `${runner}: ${path}` : path}
          </p>
        </div>
        <div className="flex flex-wrap gap-1">
          {isAdmin && (
            <>
              <Remove name={name} />
              <LinkButton href={addressOf(name)} look="quiet">
                Set up
              </LinkButton>
              <ChangeButton
                name={name}
                settings={{ paused: !overrides.paused }}
                look={overrides.paused ? "primary" : "quiet"}
              >
                {overrides.paused ? "Resume" : "Pause"}
              </ChangeButton>
            </>
          )}
          {status === "ready" && hasRole(person, "member") && (
            <LinkButton href={requestAddress(name)}>Request a change</LinkButton>
          )}
        </div>
      </header>
      {overrides.paused && <p className="text-muted">No task starts planning or coding. Those under way go on.</p>}
      <Standing repository={repository} runners={runners} isAdmin={isAdmin} />
      {settings && <Properties rows={{ ...choiceRows(settings, agentsOn(runners, runner)), ...buildRows(settings) }} />}
      {settings && isAdmin && (
        <Fold summary={<span className="font-medium">Settings</span>}>
          <SettingsForm name={name} settings={editable(settings, overrides)} runner={runner} runners={runners} />
        </Fold>
      )}
    </section>
  );
}
