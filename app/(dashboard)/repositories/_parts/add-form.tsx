"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import type { RunnerStatus } from "@/lib/queries/runner";
import { addressOf } from "./address";
import { RunnerSelect } from "./runners";

export function AddForm({ runners }: { runners: RunnerStatus[] }): ReactNode {
  const router = useRouter();
  const [path, setPath] = useState("");
  const [name, setName] = useState("");
  const lastPart = path.split("/").findLast((part) => part.trim()) ?? "";
  const folder = lastPart
    .normalize()
    .replace(/[^\p{L}\p{N} ._-]+/gu, "")
    .replace(/^[ ._-]+/, "");
  const { submit, pending, error } = useSubmit(async (form) => {
    const addition = { path, name: name || folder, runner: form.get("runner") || undefined };
    router.push(addressOf((await api<{ name: string }>("POST", "/repositories", addition)).name));
  });
  return (
    <form onSubmit={submit} aria-label="Add a repository" className="panel space-y-3 p-4">
      <h2 className="font-semibold">Add a repository</h2>
      <div className="grid items-end gap-3 sm:auto-cols-auto sm:grid-flow-col sm:grid-cols-[1fr_14rem]">
        <Input
          label="Path on the runner's machine"
          placeholder="/srv/projects/app"
          value={path}
          onChange={({ target }) => setPath(target.value)}
          spellCheck={false}
          autoCapitalize="off"
          required
        />
        <Input
          label="Name"
          placeholder={folder || "The folder's name"}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <RunnerSelect runners={runners} chosen={null} />
        <Button type="submit" look="primary" disabled={pending}>
          Add
        </Button>
      </div>
      <p className="text-xs/4.5 text-muted">
        A git repository with tests: Gradle, Maven, Vitest, Jest, Node or pytest. Its checkout is never switched, and
        may hold uncommitted work.
      </p>
      <ErrorNotice message={error} />
    </form>
  );
}
