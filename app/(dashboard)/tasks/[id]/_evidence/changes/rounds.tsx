"use client";

import { Columns2, Rows2 } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import type { ChangesReport } from "@/lib/domain/evidence/reports";
import { Pending } from "../pending";
import { LinkedPlace } from "../tabs";
import { loadJson, useLoaded } from "../use-loaded";
import { compareRounds } from "./compare";
import { ReviewContext, type Round } from "./review";
import { useLineDrafts } from "./use-line-drafts";
import { useStored } from "./use-stored";
import { useViewed } from "./use-viewed";
import { Viewer } from "./viewer";

interface Props {
  taskId: string;
  personId: string;
  earlier: Round[];
  last: Round;
  /** The round that this person accepted before. Only what has changed since is shown at first. */
  accepted?: number;
  openDiffSha?: string;
}

/** Picks what to compare. A link always means the latest round against the base. */
export function Rounds({ taskId, personId, earlier, last, accepted, openDiffSha }: Props): ReactNode {
  const linked = use(LinkedPlace);
  const whole = { from: 0, to: last.ref.round, linked };
  const [choice, setChoice] = useState({ ...whole, from: (!linked && accepted) || 0 });
  if (choice.linked !== linked) setChoice(whole);
  const rounds = [...earlier, last];
  const [from, to = last] = [choice.from, choice.to].map((number) => rounds.find(({ ref }) => ref.round === number));

  const [layout, setLayout] = useStored<"split">("diff-layout");
  const split = layout.includes("split");
  const [viewed, drafts] = [useViewed(personId, taskId), useLineDrafts(personId, taskId)];
  const { value, error } = useLoaded(`${from?.ref.sha} ${to.ref.sha}`, async () => {
    const load = ({ ref }: Round): Promise<ChangesReport> => loadJson(taskId, ref);
    const [before, after] = await Promise.all([from && load(from), load(to)]);
    const baseMoved = before && before.baseCommit !== after.baseCommit;
    return { files: compareRounds(before, after), diffSha: after.diffSha, baseMoved };
  });

  const select = (side: "from" | "to", label: string): ReactNode => (
    <select
      aria-label={label}
      className="control w-auto"
      value={choice[side]}
      onChange={({ target }) => setChoice({ ...choice, [side]: Number(target.value) })}
    >
      {side === "from" && <option value={0}>Base</option>}
      {rounds.map(({ ref: { round } }) => (
        <option key={round} value={round}>
          Round {round}
        </option>
      ))}
    </select>
  );
  const open = value?.diffSha === openDiffSha ? openDiffSha : undefined;
  return (
    <ReviewContext value={{ taskId, from, to, split, viewed, drafts, openDiffSha: open }}>
      <div className="flex flex-wrap items-center gap-2">
        {earlier.length > 0 && (
          <>
            {select("from", "Compare from")} to {select("to", "Compare to")}
          </>
        )}
        <p className="flex-1 basis-56 text-muted">{open && "Press a line's number to comment on it."}</p>
        <Button
          look="quiet"
          className={split ? "" : "max-lg:hidden"}
          onClick={() => setLayout(() => (split ? [] : ["split"]))}
        >
          {split ? <Rows2 /> : <Columns2 />} {split ? "Unified" : "Side by side"}
        </Button>
      </div>
      {choice.from === accepted && (
        <Notice tone="accent" title={`This is only what has changed since you accepted round ${accepted}.`} />
      )}
      {value?.baseMoved && (
        <Notice
          tone="warn"
          title="These rounds have different bases, so some of the differences may be the target branch's."
        />
      )}
      {value ? (
        <Viewer files={value.files} linked={from || to !== last ? undefined : linked} />
      ) : (
        <Pending error={error} />
      )}
    </ReviewContext>
  );
}
