import type { ReactNode } from "react";
import { Checkbox } from "@/app/_ui/field";
import { revealName } from "@/app/_ui/invisible";
import type { Settings } from "@/lib/domain/settings";
import type { HomeInputs } from "@/lib/domain/toolchain";
import { Group } from "../_settings/group";

interface Props {
  chosen: Pick<Settings, "copyFiles" | "homeInputs">;
  files: string[];
  homeInputs: HomeInputs | undefined;
}

const WARNING =
  "Builds get none of these unless you tick them. Test code, which an agent writes, can read what you tick, so leave out release keys.";

export function Inputs({ chosen, files, homeInputs }: Props): ReactNode {
  const { gradleProperties, debugKeystore } = chosen.homeInputs;
  const rows = [
    ...ticks("copyFiles", chosen.copyFiles, files, "ignored in the checkout"),
    ...ticks(
      "gradleProperties",
      gradleProperties,
      homeInputs?.gradleProperties ?? [],
      "from the runner's gradle.properties",
    ),
    ...ticks(
      "debugKeystore",
      keystore(debugKeystore),
      keystore(homeInputs?.debugKeystore),
      "the runner's Android debug key",
    ),
  ];
  return (
    <Group
      title="Inputs that git does not hold"
      hint={rows.length > 0 ? WARNING : "None was found that a build might need."}
    >
      {rows}
    </Group>
  );
}

function keystore(isThere = false): string[] {
  return isThere ? ["debug.keystore"] : [];
}

function ticks(name: string, chosen: string[], offered: string[], origin: string): ReactNode[] {
  return [...new Set([...chosen, ...offered])].map((value) => (
    <Checkbox
      key={`${name} ${value}`}
      name={name}
      value={value}
      defaultChecked={chosen.includes(value)}
      label={
        <>
          <span className="mr-1 font-mono text-xs wrap-anywhere">{revealName(value)}</span>{" "}
          <span className="text-muted">{origin}</span>
        </>
      }
    />
  ));
}
