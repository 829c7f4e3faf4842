"use client";

import * as Dialog from "radix-ui/dialog";
import { type ReactNode, useState } from "react";
import { useSubmit } from "@/app/_client/use-submit";
import { Button, type Look } from "./button";
import { ErrorNotice, Notice } from "./notice";

interface Props {
  /** The button that opens it. It never decides. */
  trigger: ReactNode;
  title: string;
  description: ReactNode;
  confirm: string;
  look?: Look;
  /** Why it cannot be confirmed any more. */
  barred?: string | null;
  onConfirm(form: FormData): Promise<unknown>;
  children?: ReactNode;
}

export function FormDialog({
  trigger,
  title,
  description,
  confirm,
  look = "primary",
  barred,
  onConfirm,
  children,
}: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const { submit, pending, error } = useSubmit(async (form) => {
    await onConfirm(form);
    setOpen(false);
  });
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger asChild>{trigger}</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 grid items-end justify-items-center overflow-y-auto bg-black/45 p-2 sm:items-center">
          <Dialog.Content className="panel w-full max-w-lg min-w-0 p-5 shadow-2xl">
            <form onSubmit={submit} className="space-y-4">
              <div className="space-y-1">
                <Dialog.Title className="text-base font-semibold">{title}</Dialog.Title>
                <Dialog.Description className="text-muted">{description}</Dialog.Description>
              </div>
              {children}
              {barred ? (
                <Notice tone="warn" role="alert">
                  {barred}
                </Notice>
              ) : (
                <ErrorNotice message={error} />
              )}
              <div className="flex justify-end gap-2">
                <Dialog.Close asChild>
                  <Button>Cancel</Button>
                </Dialog.Close>
                <Button type="submit" look={look} disabled={pending || Boolean(barred)}>
                  {confirm}
                </Button>
              </div>
            </form>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
