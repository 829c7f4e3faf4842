import { FolderGit2 } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/app/_ui/button";
import { Empty } from "@/app/_ui/empty";
import { hasRole, type Person } from "@/lib/domain/people";
import { TrySample } from "./try-sample";

export function NoRepository({ person }: { person: Person }): ReactNode {
  if (!hasRole(person, "admin")) {
    return (
      <Empty icon={FolderGit2} title="No repository yet">
        Ask an admin to add one.
      </Empty>
    );
  }
  const actions = (
    <>
      <TrySample look="primary" />
      <LinkButton href="/repositories">Add a repository</LinkButton>
    </>
  );
  return (
    <Empty icon={FolderGit2} title="No repository yet" actions={actions}>
      The sample is a small Gradle project with a scripted agent. It takes you through all three approvals to a proven
      commit, and needs no model key.
    </Empty>
  );
}
