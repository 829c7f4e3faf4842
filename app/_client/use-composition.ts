import { useState } from "react";
import type { Attachment } from "@/lib/domain/task/notes";
import { forgetDrafts } from "./use-draft";

interface Composition {
  /** To spread on a `Composer`. */
  props: {
    draftKey: string;
    value: string;
    onChange(text: string): void;
    attachments: Attachment[];
    onAttachments(attachments: Attachment[]): void;
  };
  text: string;
  attachmentIds: string[];
  clear(): void;
}

export function useComposition(draftKey: string, initial = ""): Composition {
  const [typed, onChange] = useState<string>();
  const [attachments, onAttachments] = useState<Attachment[]>([]);
  const text = typed ?? initial;
  const clear = (): void => {
    forgetDrafts(draftKey);
    onChange(undefined);
    onAttachments([]);
  };
  const props = { draftKey, value: text, onChange, attachments, onAttachments };
  return { props, text, attachmentIds: attachments.map(({ id }) => id), clear };
}
