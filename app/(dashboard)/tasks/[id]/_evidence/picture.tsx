import Image from "next/image";
import type { ReactNode } from "react";

/** On a chequered ground, so that what is transparent can be told from what is white. It links to its full size. */
export function Picture({ path, name }: { path: string; name: string }): ReactNode {
  return (
    <a
      href={`/api/v1${path}`}
      target="_blank"
      rel="noreferrer"
      className="grid min-h-24 place-items-center rounded-md border bg-[repeating-conic-gradient(var(--color-sunken)_0_25%,transparent_0_50%)] bg-size-[16px_16px] p-2"
    >
      <Image src={`/api/v1${path}`} alt={name} width={0} height={0} className="size-auto max-h-96 max-w-full" />
    </a>
  );
}
