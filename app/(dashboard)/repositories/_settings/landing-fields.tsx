import type { ReactNode } from "react";
import { Input, Select, TextArea } from "@/app/_ui/field";
import type { Settings } from "@/lib/domain/settings";
import { Group } from "./group";

export function LandingFields({ settings, children }: { settings: Settings; children: ReactNode }): ReactNode {
  const { plans, contracts } = settings.planningFolders;
  return (
    <>
      <Group title="Landing" hint="Acceptance never pushes. A branch is pushed only when a person publishes it.">
        <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
          <Input label="Target branch" name="targetBranch" defaultValue={settings.targetBranch} required />
          <Select label="Accepted work goes" name="landing" defaultValue={settings.landing}>
            <option value="local">On the local target branch</option>
            <option value="branch">On a branch, for a pull request</option>
          </Select>
          <Input label="Remote" name="remote" defaultValue={settings.remote} required />
          {children}
        </div>
      </Group>
      <Group title="House rules">
        <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-[2fr_1fr_1fr]">
          <div className="sm:max-lg:col-span-2">
            <TextArea
              label="Commit message"
              hint="With {title}, {id}, {behavior} and {criteria}. The trailers Task, Diff-SHA and Approved-by are always added."
              name="commitMessage"
              defaultValue={settings.commitMessage}
              className="font-mono sm:text-xs/5"
              required
            />
          </div>
          <Input label="Folder for plans" hint="All of it is protected." name="plans" defaultValue={plans} required />
          <Input
            label="Folder for contracts"
            hint="All of it is protected."
            name="contracts"
            defaultValue={contracts}
            required
          />
        </div>
      </Group>
    </>
  );
}
