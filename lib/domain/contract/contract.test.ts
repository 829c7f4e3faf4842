import { expect, test } from "vitest";
import { budgetSchema } from "../supervision/budget";
import { contract, settings } from "../testing/examples";
import { settingsFor } from "./contract";

test("later settings can tighten a task under way, and loosen it only once a person has taken it on from a stop", () => {
  const sealed = contract({}, "edit", { dependencyHosts: ["old.example.com", "dropped.example.com"] });
  const budget = budgetSchema.parse({ task: { cost: 999, turns: 1 } });
  const today = settings({ dependencyHosts: ["old.example.com", "new.example.com"], copyFiles: [".env"], budget });
  expect(settingsFor({ contract: sealed, resumed: false }, today)).toMatchObject({
    dependencyHosts: ["old.example.com"],
    copyFiles: [],
    budget: { task: { cost: 25, turns: 1 } },
  });
  expect(settingsFor({ contract: sealed, resumed: true }, today)).toEqual(today);
});
