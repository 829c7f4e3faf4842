import { FileText, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Attachment } from "@/lib/domain/task/notes";

interface Props {
  items: Attachment[] | undefined;
  onRemove?(id: string): void;
}

export function Attachments({ items, onRemove }: Props): ReactNode {
  if (!items?.length) return null;
  return (
    <ul aria-label="Attachments" className="flex flex-wrap items-end gap-2">
      {items.map(({ id, name, type, size }) => (
        <li key={id} className="flex max-w-full items-end rounded-md border bg-surface text-xs">
          <a href={`/api/v1/attachments/${id}`} target="_blank" rel="noreferrer" className="min-w-0 space-y-1.5 p-1.5">
            {type !== "text/plain" && (
              // biome-ignore lint/performance/noImgElement: its size is unknown, and Next's optimiser is off.
              <img
                src={`/api/v1/attachments/${id}`}
                alt=""
                loading="lazy"
                className={`rounded-sm ${onRemove ? "max-h-16" : "max-h-64"}`}
              />
            )}
            <span className="flex items-center gap-1.5">
              {type === "text/plain" && <FileText className="text-muted" />}
              <span className="truncate">{name}</span>
              <span className="whitespace-nowrap text-muted">{Math.ceil(size / 1000)} kB</span>
            </span>
          </a>
          {onRemove && (
            <button
              type="button"
              aria-label={`Remove ${name}`}
              onClick={() => onRemove(id)}
              className="p-1.5 text-muted hover:text-ink"
            >
              <X />
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
