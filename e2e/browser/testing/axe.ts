import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";

/** Legacy mode, because the usual one opens a second page, which a page without its own context cannot. */
export async function seriousViolations(page: Page, part = "html") {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(part).analyze();
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical");
}
