"use client";

import { Search } from "lucide-react";
import Form from "next/form";
import type { ChangeEvent, ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { STATE_NAMES, STATES } from "@/lib/domain/task/states";

/** The filter lives in the URL, so that it can be shared and gone back to. */
export function Filters({ query, repositories }: { query: Record<string, string>; repositories: string[] }): ReactNode {
  const apply = ({ target }: ChangeEvent<HTMLSelectElement>): void => target.form?.requestSubmit();
  return (
    <Form action="/tasks" prefetch={false} className="grid grid-cols-2 gap-2 sm:grid-cols-[1fr_14rem_12rem]">
      <div className="col-span-2 flex gap-2 sm:col-span-1">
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
      <select name="state" aria-label="State" defaultValue={query.state} onChange={apply} className="control">
        <option value="">Any state</option>
        {STATE_NAMES.map((state) => (
          <option key={state} value={state}>
            {STATES[state].words}
          </option>
        ))}
      </select>
      <select name="repo" aria-label="Repository" defaultValue={query.repo} onChange={apply} className="control">
        <option value="">Any repository</option>
        {repositories.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </Form>
  );
}
