import type { ReactNode } from "react";
import { Checkbox, Input } from "@/app/_ui/field";
import { Properties } from "@/app/_ui/prose";
import type { Settings } from "@/lib/domain/settings";
import { type Commands, type CommandToolchain, commandsOf, type GradleToolchain, typed } from "@/lib/domain/toolchain";
import { code } from "../_parts/summary";
import { Group } from "./group";
import { ListField } from "./list-field";

const TASKS = { test: "Test", assemble: "Assemble", lint: "Lint", device: "Device", format: "Format" } as const;

export function BuildFields({ settings }: { settings: Settings }): ReactNode {
  const { toolchain, homeInputs } = settings;
  return (
    <>
      {toolchain.kind === "gradle" ? <GradleFields toolchain={toolchain} /> : <RawCommands toolchain={toolchain} />}
      <Group title="Tests and paths">
        <div className="grid gap-4 lg:grid-cols-3">
          <ListField
            label="Test paths"
            hint="One glob a line. Files that match count as tests."
            name="testPaths"
            items={settings.testPaths}
          />
          <ListField
            label="Further protected paths"
            hint="One glob a line. Build scripts, CI and agents' instructions are always protected."
            name="protectedPaths"
            items={settings.protectedPaths}
          />
          <ListField
            label="Known failures"
            hint="One test a line, as in :test calc.CalculatorTest.divides. The gate ignores them, and every card lists them."
            name="knownFailures"
            items={settings.knownFailures}
          />
        </div>
      </Group>
      <Group title="What builds get" hint="Test code, which an agent writes, can read these and reach these hosts.">
        <div className="grid gap-4 lg:grid-cols-3">
          <ListField
            label="Further dependency hosts"
            hint="One host a line, besides those detected."
            name="dependencyHosts"
            items={settings.dependencyHosts}
          />
          <ListField
            label="Files copied into builds"
            hint="One ignored file of the checkout a line."
            name="copyFiles"
            items={settings.copyFiles}
          />
          {toolchain.kind === "gradle" && (
            <ListField
              label="Gradle properties"
              hint="One name a line, from the gradle.properties in the runner's Gradle home."
              name="gradleProperties"
              items={homeInputs.gradleProperties}
            />
          )}
        </div>
        {toolchain.kind === "gradle" && (
          <Checkbox
            label="The runner's Android debug keystore"
            name="debugKeystore"
            defaultChecked={homeInputs.debugKeystore}
          />
        )}
      </Group>
    </>
  );
}

function GradleFields({ toolchain }: { toolchain: GradleToolchain }): ReactNode {
  return (
    <Group title="Gradle" hint="Format tasks, such as spotlessApply, run on the coder's files before they are sealed.">
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
        <Input label="Build folder" name="folder" defaultValue={toolchain.folder} placeholder="Found by the runner" />
        {(Object.keys(TASKS) as (keyof typeof TASKS)[]).map((kind) => (
          <Input
            key={kind}
            label={`${TASKS[kind]} tasks`}
            name={kind}
            defaultValue={toolchain[kind]?.join(" ")}
            placeholder="None"
            required={kind === "test"}
          />
        ))}
      </div>
    </Group>
  );
}

function RawCommands({ toolchain }: { toolchain: CommandToolchain }): ReactNode {
  const lines = (commands?: Commands): ReactNode => {
    const line = commandsOf(commands).map(typed).join(" && ");
    return line && code([line]);
  };
  const { setup, test, focused, format, reports } = toolchain;
  return (
    <Group title="Commands" hint="They are set from the command line only: countersign repo set NAME --settings FILE.">
      <Properties
        rows={{
          Setup: lines(setup),
          "All tests": lines(test),
          "Focused tests": lines(focused),
          Format: lines(format),
          Reports: code([reports]),
        }}
      />
    </Group>
  );
}
