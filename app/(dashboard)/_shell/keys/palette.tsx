"use client";

import { Command } from "cmdk";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { api, messageOf } from "@/app/_client/api";
import { hasRole, type Role } from "@/lib/domain/people";
import { STATES } from "@/lib/domain/task/states";
import type { TaskList } from "@/lib/queries/list-tasks";
import { ADMIN_PAGES, OWN_PAGES, WORK_PAGES } from "../pages";
import { keyedControls } from "./on-page";

const MOST_TASKS = 8;

interface Props {
  role: Role;
  /** Closes the palette first, so that the action may open a dialog of its own. */
  run(action: () => void): void;
  showHelp(): void;
}

interface Entry {
  name: string;
  hint?: string;
  act(): void;
}

export function Palette({ role, run, showHelp }: Props): ReactNode {
  const router = useRouter();
  const [search, setSearch] = useState("");
  const { tasks, status } = useTasks(search);
  const pages = { ...WORK_PAGES, ...OWN_PAGES, ...(hasRole({ role }, "admin") && ADMIN_PAGES) };
  const matches = ({ name }: Entry): boolean => name.toLowerCase().includes(search.trim().toLowerCase());
  const onPage = keyedControls().map((control) => ({
    name: control.ariaLabel ?? control.textContent.trim(),
    hint: control.dataset.key,
    act: () => control.click(),
  }));
  const groups: Record<string, Entry[]> = {
    Actions: [...onPage, { name: "Keyboard shortcuts", hint: "?", act: showHelp }].filter(matches),
    Pages: Object.entries(pages)
      .map(([href, name]) => ({ name, act: () => router.push(href) }))
      .filter(matches),
    Tasks: tasks.map(({ id, title, state }) => ({
      name: title,
      hint: `${id} · ${STATES[state].words}`,
      act: () => router.push(`/tasks/${id}`),
    })),
  };
  const found = Object.entries(groups).filter(([, entries]) => entries.length > 0);
  const values = found.flatMap(([, entries]) => entries.map(keyOf));
  // Tasks arrive after the typing, by when cmdk has already chosen nothing.
  const [picked, setPicked] = useState("");
  return (
    <Command
      label="Search tasks, pages and actions"
      shouldFilter={false}
      vimBindings={false}
      value={values.includes(picked) ? picked : (values[0] ?? "")}
      onValueChange={setPicked}
    >
      <Command.Input
        autoFocus
        value={search}
        onValueChange={setSearch}
        maxLength={200}
        placeholder="Search tasks, pages and actions"
        className="w-full border-b px-4 py-3 text-base outline-none placeholder:text-muted"
      />
      <Command.List className="max-h-[60vh] overflow-y-auto p-1.5 [&_[cmdk-group-heading]]:px-2.5 [&_[cmdk-group-heading]]:py-1.5 [&_[cmdk-group-heading]]:text-xs [&_[cmdk-group-heading]]:text-muted">
        {found.map(([heading, entries]) => (
          <Command.Group key={heading} heading={heading}>
            {entries.map((entry) => (
              <Command.Item
                key={keyOf(entry)}
                value={keyOf(entry)}
                onSelect={() => run(entry.act)}
                className="flex cursor-pointer flex-wrap items-baseline justify-between gap-x-3 rounded-md px-2.5 py-1.5 aria-selected:bg-accent/10"
              >
                <span className="truncate">{entry.name}</span>
                <span className="text-xs text-muted">{entry.hint}</span>
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      {found.length === 0 && <p className="px-4 pb-4 text-muted">{status}</p>}
    </Command>
  );
}

function keyOf({ name, hint = "" }: Entry): string {
  return `${name} ${hint}`.trim();
}

/** Only what answers the search as it now stands, so that Enter never opens an earlier search's task. */
function useTasks(q: string): { tasks: TaskList["items"]; status: string } {
  const [answer, setAnswer] = useState<{ q: string; tasks: TaskList["items"]; status: string }>();
  useEffect(() => {
    let wanted = true;
    api<TaskList>("GET", `/tasks?${new URLSearchParams({ q })}`).then(
      ({ items }) => wanted && setAnswer({ q, tasks: items.slice(0, MOST_TASKS), status: "Nothing matches." }),
      (error: unknown) => wanted && setAnswer({ q, tasks: [], status: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [q]);
  return answer?.q === q ? answer : { tasks: [], status: "Searching…" };
}
