import { type ReactNode, useMemo, useState } from "react";
import { parse as parseYaml } from "yaml";
import { apiText } from "@/app/_client/api";
import { Checkbox } from "@/app/_ui/field";
import { reveal } from "@/app/_ui/invisible";
import { Markdown } from "@/app/_ui/markdown";
import { Patch } from "../changes/patch";
import { Pending } from "../pending";
import { useLoaded } from "../use-loaded";
import { Structure } from "./structure";

const MOST_CHARACTERS = 200_000;

export function Rendered({ name, path }: { name: string; path: string }): ReactNode {
  const [raw, setRaw] = useState(false);
  const { value: text, error } = useLoaded(path, () => apiText(path));
  const readable = useMemo(() => text && readableOf(name, text), [name, text]);
  return (
    <section aria-label={name} className="space-y-3 border-t border-dashed p-3 sm:pl-9">
      {readable && (
        <div className="w-fit text-muted">
          <Checkbox label="Raw" checked={raw} onChange={() => setRaw(!raw)} />
        </div>
      )}
      {text === undefined ? <Pending error={error} /> : (!raw && readable) || <Raw text={text} />}
    </section>
  );
}

function readableOf(name: string, text: string): ReactNode {
  if (name.endsWith(".json")) return <Structure value={JSON.parse(text)} />;
  if (name.endsWith(".yaml")) return <Structure value={parseYaml(text)} />;
  if (text.length > MOST_CHARACTERS) return null;
  return name.endsWith(".md") ? <Markdown text={text} /> : <Patch text={text} />;
}

function Raw({ text }: { text: string }): ReactNode {
  return (
    <>
      {text.length > MOST_CHARACTERS && (
        <p className="text-muted">The first {MOST_CHARACTERS.toLocaleString("en")} characters. The download has all.</p>
      )}
      <pre className="output max-h-none">{reveal(text.slice(0, MOST_CHARACTERS))}</pre>
    </>
  );
}
