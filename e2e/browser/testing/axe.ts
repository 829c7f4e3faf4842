import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";

/** Legacy mode, because the usual one opens a second page, which a page without its own context cannot. */
export async function seriousViolations(page: Page, part = "html") {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(part).analyze();
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical");
}

/** Also leaves a screenshot of each width in the test's output. */
export async function expectAccessible(page: Page, name: string) {
  for (const [colorScheme, width] of [
    ["dark", 390],
    ["light", 1440],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await page.screenshot({
      path: test.info().outputPath(`${name}-${width}.png`),
      fullPage: true,
      animations: "disabled",
    });

    expect.soft(await seriousViolations(page), name).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(width);
  }
}
