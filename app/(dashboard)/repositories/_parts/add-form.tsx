"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";

export function AddForm(): ReactNode {
  const router = useRouter();
  const [path, setPath] = useState("");
  const [name, setName] = useState("");
  const folder = path.split("/").findLast((part) => part.trim()) ?? "";
  const { submit, pending, error } = useSubmit(async () => {
    await api("POST", "/repositories", { path, name: name || folder });
    setPath("");
    setName("");
    router.refresh();
  });
  return (
    <form onSubmit={submit} aria-label="Add a repository" className="panel space-y-3 p-4">
      <h2 className="font-semibold">Add a repository</h2>
      <div className="grid items-end gap-3 sm:grid-cols-[1fr_14rem_auto]">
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
        <Button type="submit" look="primary" disabled={pending}>
          Add
        </Button>
      </div>
      <p className="text-xs/4.5 text-muted">
        A git repository that builds with Gradle. Its checkout is never switched, and may hold uncommitted work.
      </p>
      <ErrorNotice message={error} />
    </form>
  );
}
