import { useRef, useState } from "react";
import type { Attachment } from "@/lib/domain/task/notes";
import { api, messageOf } from "./api";

const MOST_FILES = 10;

interface Uploads {
  upload(files: File[]): Promise<void>;
  uploading: boolean;
  error: string | null;
}

/** A file that is refused does not keep the others from being attached. */
export function useUploads(attachments: Attachment[], onAttachments: (all: Attachment[]) => void): Uploads {
  const [batches, setBatches] = useState(0);
  const [error, setError] = useState<string | null>(null);
  // Files are added and removed while one is on its way.
  const latest = useRef(attachments);
  latest.current = attachments;

  const attach = async (file: File): Promise<void> => {
    if (latest.current.length >= MOST_FILES) throw new Error(`Attach at most ${MOST_FILES} files.`);
    const stored = await api<Attachment>("POST", `/attachments?${new URLSearchParams({ name: file.name })}`, file);
    latest.current = [...latest.current, stored];
    onAttachments(latest.current);
  };
  const upload = async (files: File[]): Promise<void> => {
    setError(null);
    setBatches((count) => count + 1);
    for (const file of files) await attach(file).catch((failure: unknown) => setError(messageOf(failure)));
    setBatches((count) => count - 1);
  };
  return { upload, uploading: batches > 0, error };
}
