import type { ReactNode } from "react";

const KEYS = {
  j: "Next in the list",
  k: "Previous in the list",
  o: "Open it",
  u: "Up to the queue",
  a: "Open the dialog to approve or accept",
  r: "Open the dialog to request changes",
  n: "New request",
  "/": "Search",
  "Ctrl K": "Command palette (⌘K on a Mac)",
  "Ctrl Enter": "Send what you are writing",
  "?": "This list",
  Esc: "Close a dialog",
};

export function Help(): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-4 gap-y-2 p-5">
      {Object.entries(KEYS).map(([key, effect]) => (
        <div key={key} className="contents">
          <dt className="text-right">
            <kbd className="key">{key}</kbd>
          </dt>
          <dd>{effect}</dd>
        </div>
      ))}
    </dl>
  );
}
