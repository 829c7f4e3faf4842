import type { ReactNode } from "react";
import { Mark } from "./mark";
import { type Tone, WASH } from "./tone";

interface Props {
  tone: Tone;
  title?: ReactNode;
  role?: "alert" | "status";
  children?: ReactNode;
}

export function Notice({ tone, title, role, children }: Props): ReactNode {
  return (
    <div role={role} className={`flex gap-2.5 rounded-lg border px-3 py-2.5 ${WASH[tone]}`}>
      <Mark tone={tone} />
      <div className="min-w-0 flex-1 space-y-1">
        {title && <p className="font-medium">{title}</p>}
        {children && <div className="space-y-2">{children}</div>}
      </div>
    </div>
  );
}

export function ErrorNotice({ message }: { message: string | null | undefined }): ReactNode {
  return message ? (
    <Notice tone="bad" role="alert">
      {message}
    </Notice>
  ) : null;
}
