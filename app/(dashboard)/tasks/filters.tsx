"use client";

import { Search } from "lucide-react";
import Form from "next/form";
import type { ChangeEvent, ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { PROFILES } from "@/app/_ui/profiles";
import { STATE_NAMES, STATES } from "@/lib/domain/task/states";
import type { Named } from "@/lib/domain/task/task";

interface Props {
  query: Record<string, string>;
  repositories: string[];
  people: Named[];
}

/** The filter lives in the URL, so that it can be shared and gone back to. */
export function Filters({ query, repositories, people }: Props): ReactNode {
  const apply = ({ target }: ChangeEvent<HTMLSelectElement>): void => target.form?.requestSubmit();
  const named = (verb: string): string[][] => people.map(({ email, name }) => [email, `${verb} ${name}`]);
  const selects: Record<string, [label: string, options: string[][]]> = {
    state: ["State", STATE_NAMES.map((state) => [state, STATES[state].words])],
    repo: ["Repository", repositories.map((name) => [name, name])],
    assignee: ["Assignee", named("Assigned to")],
    requester: ["Requester", named("Requested by")],
    profile: ["Profile", Object.entries(PROFILES).map(([profile, { name }]) => [profile, name])],
  };
  return (
    <Form action="/tasks" prefetch={false} className="grid grid-cols-2 gap-2 md:grid-cols-5">
      <div className="col-span-full flex gap-2">
        <input
          type="search"
          name="q"
          aria-label="Search"
          placeholder="Search IDs, titles and requests"
          defaultValue={query.q}
          maxLength={200}
          className="control"
        />
        <Button type="submit" aria-label="Find">
          <Search />
        </Button>
      </div>
      {Object.entries(selects).map(([name, [label, options]]) => (
        <select
          key={name}
          name={name}
          aria-label={label}
          defaultValue={query[name]}
          onChange={apply}
          className="control"
        >
          <option value="">Any {label.toLowerCase()}</option>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      ))}
    </Form>
  );
}
