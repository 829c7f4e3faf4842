"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { useComposition } from "@/app/_client/use-composition";
import { forgetDrafts } from "@/app/_client/use-draft";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Composer } from "@/app/_ui/composer";
import { Input, Select } from "@/app/_ui/field";
import { Fold } from "@/app/_ui/fold";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { PROFILES } from "@/app/_ui/profiles";
import type { TaskSummary } from "@/lib/queries/task";
import { ScheduleFields, scheduleIn } from "../_schedule/fields";

const SAMPLE_REQUEST = "percentOf(1, 4) returns 0, but it should be 25.";

const CAST = ["planner", "coder", "reviewer"];

export interface Choice {
  name: string;
  sample: boolean;
  scripted: boolean;
  problem: string | null;
  agents: string[];
}

export function RequestForm({ choices, first }: { choices: Choice[]; first: string }): ReactNode {
  const router = useRouter();
  const [repo, setRepo] = useState(first);
  const [sent, setSent] = useState(false);
  const chosen = choices.find(({ name }) => name === repo);
  const { props, attachmentIds } = useComposition("request", chosen?.sample ? SAMPLE_REQUEST : "");
  const { submit, pending, error } = useSubmit(async (form) => {
    const chosenAgents = CAST.map((role) => [role, String(form.get(role)).trim()]).filter(([, name]) => name);
    const task = await api<TaskSummary>("POST", "/tasks", {
      repo,
      request: form.get("request"),
      profile: form.get("profile"),
      attachments: attachmentIds,
      agents: Object.fromEntries(chosenAgents),
      ...scheduleIn(form),
    });
    setSent(true);
    forgetDrafts("request");
    router.push(`/tasks/${task.id}`);
  });
  return (
    <form onSubmit={submit} className="panel space-y-5 p-4 sm:p-5">
      <Select label="Repository" name="repo" value={repo} onChange={({ target }) => setRepo(target.value)}>
        {choices.map(({ name, scripted }) => (
          <option key={name} value={name}>
            {scripted ? `${name} (scripted agent)` : name}
          </option>
        ))}
      </Select>
      {chosen?.scripted && (
        <Notice tone="accent" title="A scripted agent works here, not a model">
          It follows its script whatever you ask. The builds, the sandbox, the proof and the commit are real.
        </Notice>
      )}
      {chosen?.problem && (
        <Notice tone="warn" title={chosen.problem}>
          <Link href="/repositories" className="link">
            Open the repository's settings
          </Link>
        </Notice>
      )}
      <Composer
        {...props}
        label="What should change?"
        hint="One thing that a user could notice. Nothing is written until you approve a proposal."
        name="request"
        rows={6}
        autoFocus
      />
      <fieldset>
        <legend className="mb-1.5 font-medium">Profile</legend>
        <div className="grid gap-2 sm:grid-cols-3">
          {Object.entries(PROFILES).map(([profile, { name, meaning }]) => (
            <label
              key={profile}
              className="flex cursor-pointer gap-2 rounded-md border p-3 has-checked:border-accent/60 has-checked:bg-accent/5"
            >
              <input type="radio" name="profile" value={profile} defaultChecked={profile === "edit"} />
              <span>
                <span className="block font-medium">{name}</span>
                <span className="block text-xs/4.5 text-muted">{meaning}</span>
              </span>
            </label>
          ))}
        </div>
      </fieldset>
      <Fold summary="Schedule and agents">
        <ScheduleFields />
        <div className="grid gap-4 pt-2 sm:grid-cols-3">
          {CAST.map((role) => (
            <Input
              key={role}
              label={<span className="capitalize">{role}</span>}
              name={role}
              list="agents"
              placeholder="The repository's"
            />
          ))}
        </div>
        <datalist id="agents">
          {chosen?.agents.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <p className="text-xs/4.5 text-muted">An agent's name, or its name and a model, such as claude:opus.</p>
      </Fold>
      <ErrorNotice message={error} />
      <Button type="submit" look="primary" disabled={pending || sent}>
        Send to the planner
      </Button>
    </form>
  );
}
