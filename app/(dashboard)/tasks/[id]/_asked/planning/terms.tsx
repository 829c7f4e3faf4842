import type { ReactNode } from "react";
import { Fold } from "@/app/_ui/fold";
import { revealName } from "@/app/_ui/invisible";
import { Markdown } from "@/app/_ui/markdown";
import { ListSection, Names, Section, Statement, Statements } from "@/app/_ui/prose";
import type { GlobMatch, Proposal } from "@/lib/domain/contract/proposal";
import { describeTarget } from "@/lib/domain/proof/run";
import type { Task } from "@/lib/domain/task/task";
import { count } from "@/lib/domain/text";

/** What is to be done, beside where it may be done and how it is proved. */
export function Terms({ task, proposal }: { task: Task; proposal: Proposal }): ReactNode {
  const { allowedPaths, forbiddenPaths, targetTests } = proposal;
  return (
    <div className="grid max-lg:divide-y lg:grid-cols-[3fr_2fr] lg:divide-x">
      <div className="min-w-0 space-y-4 p-4">
        <Section title="Today">
          <Markdown text={proposal.currentBehavior} />
        </Section>
        <Section title="Afterwards">
          <Markdown text={proposal.desiredBehavior} />
        </Section>
        <Section title="Acceptance criteria">
          <Statements items={proposal.acceptanceCriteria} numbered />
        </Section>
        <ListSection title="Edge cases" items={proposal.edgeCases} />
        <ListSection title="Not part of this" items={proposal.nonGoals} />
      </div>
      <div className="min-w-0 space-y-4 p-4">
        {task.profile === "read" ? (
          <Section title="May change">Nothing. The result is a report.</Section>
        ) : (
          <Globs
            title={`May change at most ${count(proposal.maxChangedFiles, "file")}, among`}
            globs={allowedPaths}
            matches={task.matches}
          />
        )}
        {forbiddenPaths.length > 0 && <Globs title="But never" globs={forbiddenPaths} matches={task.matches} />}
        {targetTests.length > 0 && (
          <Section
            title={
              proposal.testPolicy === "required" ? "Must fail before the change, and pass after it" : "Focused tests"
            }
          >
            <Names items={targetTests.map(describeTarget)} />
          </Section>
        )}
        {(proposal.deviceTestsRequired || proposal.deviceTestsReason) && (
          <Section title={proposal.deviceTestsRequired ? "Device tests must pass" : "No device tests"}>
            <Statement text={proposal.deviceTestsReason ?? ""} />
          </Section>
        )}
        <ListSection title="The coder stops if" items={proposal.failureConditions} />
        <ListSection title="To check by hand" items={proposal.manualChecks} />
      </div>
    </div>
  );
}

function Globs({ title, globs, matches }: { title: string; globs: string[]; matches: GlobMatch[] }): ReactNode {
  return (
    <Section title={title}>
      <ul className="space-y-1.5">
        {matches
          .filter(({ glob }) => globs.includes(glob))
          .map((match) => (
            <li key={match.glob}>
              <Glob {...match} />
            </li>
          ))}
      </ul>
    </Section>
  );
}

function Glob({ glob, total, files }: GlobMatch): ReactNode {
  const isItself = total === 1 && files[0] === glob;
  const row = (
    <span className="flex justify-between gap-3 text-xs/5">
      <code className="wrap-anywhere">{revealName(glob)}</code>
      <span className="shrink-0 text-muted">
        {isItself ? "exists" : total === 0 ? "no file yet" : count(total, "file")}
      </span>
    </span>
  );
  if (isItself || total === 0) return row;
  return (
    <Fold summary={row} open={total <= 5}>
      <Names items={files} />
      {total > files.length && (
        <p className="text-xs text-muted">and {(total - files.length).toLocaleString("en")} more</p>
      )}
    </Fold>
  );
}
