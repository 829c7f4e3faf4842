import Anser from "anser";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { reveal } from "@/app/_ui/invisible";

const STEP = 20;

/** JSON or YAML as names and values. A long list is drawn as it is asked for. */
export function Structure({ value }: { value: unknown }): ReactNode {
  const [most, setMost] = useState(STEP);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return value.toLocaleString("en");
  if (!value || Object.keys(value).length === 0) return <span className="text-muted">none</span>;
  if (typeof value === "string") {
    const look = value.includes("\n") ? "output block max-h-none" : /^\S{20,}$/.test(value) ? "font-mono text-xs" : "";
    return <span className={`wrap-anywhere ${look}`}>{reveal(Anser.ansiToText(value))}</span>;
  }
  const entries = Object.entries(value);
  const shown = entries.slice(0, most);
  return (
    <>
      {Array.isArray(value) ? (
        <ul className="space-y-1">
          {shown.map(([at, item]) => (
            <li
              key={at}
              className={typeof item === "object" ? "border-l-2 py-0.5 pl-2" : "ml-4 list-disc marker:text-muted"}
            >
              <Structure value={item} />
            </li>
          ))}
        </ul>
      ) : (
        <dl className="grid items-baseline gap-x-4 gap-y-1 sm:grid-cols-[fit-content(11rem)_minmax(0,1fr)]">
          {shown.map(([name, item]) => (
            <div key={name} className="contents">
              <dt className="text-muted wrap-anywhere">{/^\w+$/.test(name) ? inWords(name) : name}</dt>
              <dd className="min-w-0 max-sm:pl-2">
                <Structure value={item} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      {entries.length > most && (
        <Button className="mt-2" onClick={() => setMost(most * 5)}>
          Show more of the {entries.length.toLocaleString("en")}
        </Button>
      )}
    </>
  );
}

function inWords(name: string): string {
  return name.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
}
