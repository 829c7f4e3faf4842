"use client";

import { Eye, Paperclip } from "lucide-react";
import dynamic from "next/dynamic";
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { readDraft, writeDraft } from "@/app/_client/use-draft";
import { useUploads } from "@/app/_client/use-uploads";
import type { Attachment } from "@/lib/domain/task/notes";
import { Attachments } from "./attachments";
import { Button } from "./button";
import { submitOnModEnter } from "./draft-area";
import { TextArea } from "./field";
import { ErrorNotice } from "./notice";

const Markdown = dynamic(async () => (await import("./markdown")).Markdown, { loading: () => "Loading…" });

interface Props extends Omit<ComponentProps<typeof TextArea>, "value" | "onChange"> {
  /** Text and files are kept under it until `forgetDrafts`, and handed back when this mounts again. */
  draftKey: string;
  value: string;
  onChange(text: string): void;
  attachments: Attachment[];
  onAttachments(attachments: Attachment[]): void;
}

/** Markdown with pasted, dropped or picked files. Its form cannot be sent while a file is on its way. */
export function Composer({ draftKey, value, onChange, attachments, onAttachments, ...props }: Props): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [previewing, setPreviewing] = useState(false);
  const keep = (files: Attachment[]): void => {
    writeDraft(`${draftKey}:files`, JSON.stringify(files));
    onAttachments(files);
  };
  const { upload, uploading, error } = useUploads(attachments, keep);

  const restore = useEffectEvent((key: string): void => {
    const [text, files] = [readDraft(key), readDraft(`${key}:files`)];
    if (text !== null) onChange(text);
    if (files !== null) onAttachments(JSON.parse(files));
  });
  useEffect(() => restore(draftKey), [draftKey]);
  useEffect(() => area.current?.setCustomValidity(uploading ? "A file is still being uploaded." : ""), [uploading]);

  const take = (event: { preventDefault(): void }, { files }: DataTransfer): void => {
    if (files.length === 0) return;
    event.preventDefault();
    upload([...files]);
  };
  return (
    <div className="space-y-2">
      <TextArea
        {...props}
        ref={area}
        value={value}
        onChange={({ target }) => {
          writeDraft(draftKey, target.value);
          onChange(target.value);
        }}
        onKeyDown={submitOnModEnter}
        // An office program copies a picture of the text along with the text.
        onPaste={(event) => event.clipboardData.types.includes("text/rtf") || take(event, event.clipboardData)}
        onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
        onDrop={(event) => take(event, event.dataTransfer)}
      />
      <div className="flex flex-wrap items-center gap-x-1 text-xs">
        <Button look="quiet" className="-ml-1 px-1.5!" onClick={() => picker.current?.click()}>
          <Paperclip /> Attach
        </Button>
        <Button look="quiet" className="px-1.5!" aria-pressed={previewing} onClick={() => setPreviewing(!previewing)}>
          <Eye /> Preview
        </Button>
        <span aria-live="polite" className={`ml-auto text-muted ${uploading ? "" : "max-sm:hidden"}`}>
          {uploading ? "Uploading…" : "Markdown. Paste or drop images and logs."}
        </span>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            upload([...(target.files ?? [])]);
            target.value = "";
          }}
        />
      </div>
      {previewing && (
        <section aria-label="Preview" className="rounded-md border border-dashed p-3">
          <Markdown text={value || "Nothing to preview yet."} />
        </section>
      )}
      <Attachments items={attachments} onRemove={(id) => keep(attachments.filter((file) => file.id !== id))} />
      <ErrorNotice message={error} />
    </div>
  );
}
