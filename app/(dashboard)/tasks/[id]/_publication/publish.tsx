"use client";

import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { FormDialog } from "@/app/_ui/form-dialog";
import type { Destination } from "@/lib/domain/publication/publication";
import { decideOn } from "../_decide/card";
import { NamedSubject } from "../_decide/named-subject";
import type { Subject } from "../_decide/subject";
import { useHeld } from "../_frame/hold";

export function Publish({ subject, destination }: { subject: Subject; destination: Destination }): ReactNode {
  const { overtaken, spent, perform } = useHeld();
  const { remote, url, branch } = destination;
  return (
    <FormDialog
      trigger={
        <Button look="primary" data-key="a" disabled={spent}>
          Publish…
        </Button>
      }
      title={`Publish to ${remote}`}
      description={`The runner pushes this branch and its signed record, and nothing else. On GitHub or GitLab it then opens a pull request into ${subject.branch}.`}
      confirm="Publish the commit"
      barred={overtaken}
      onConfirm={() => perform(() => decideOn(subject, { decision: "approve" }), "You approved publishing.")}
    >
      <NamedSubject subject={{ ...subject, branch }} remote={`${remote}, at ${url}`} />
    </FormDialog>
  );
}
