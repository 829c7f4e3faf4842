import { chromium, type Page } from "@playwright/test";
import which from "which";
import { startInstallation } from "@/e2e/testing/installation";
import { addInstantRepository } from "@/e2e/testing/instant-build";
import { withDatabase } from "@/e2e/testing/stored";
import { approvePlanning, submit, tell } from "@/e2e/testing/stories";
import { type Figure, median, type Options, repeat, timed } from "./figures";
import type { Rig } from "./timing";

const LAST_WORDS = "That was the whole log.";

/** From asking for a task's page until a browser shows the first lines of its diff, or the last of its log. */
export async function viewer({ runs }: Options): Promise<Figure[]> {
  const installation = await startInstallation();
  const browser = await chromium.launch({ executablePath: await which("chromium") });
  try {
    const rig = {
      installation,
      admin: await installation.person(),
      repository: await addInstantRepository(installation),
    };
    const [small, large] = [await taskWith(rig, 200, 20_000), await taskWith(rig, 20_000, 100_000_000)];
    const extraHTTPHeaders = { cookie: rig.admin.headers.cookie ?? "" };
    const page = await browser.newPage({
      baseURL: installation.url,
      extraHTTPHeaders,
      viewport: { width: 1440, height: 900 },
    });
    const time = async (id: string, tab: string, text: string): Promise<number> =>
      median(await repeat(runs, 1, () => timeFirstScreen(page, `/tasks/${id}#${tab}`, text)));
    const compare = async (measure: string, tab: string, text: string): Promise<Figure> => {
      const against = await time(small, tab, text);
      return { measure, value: await time(large, tab, text), against, atMost: 2 };
    };
    return [
      await compare("A diff of 20,000 lines against 200, ms", "changes?path=src/long.c", "int line1 = 0;"),
      await compare("A log of 100 MB against 20 kB, ms", "activity", LAST_WORDS),
    ];
  } finally {
    await browser.close();
    await installation.stop();
  }
}

async function timeFirstScreen(page: Page, address: string, text: string): Promise<number> {
  await page.goto("about:blank");
  return timed(async () => {
    await page.goto(address, { waitUntil: "commit" });
    // Playwright's own waits look ever less often, which would round the figure up.
    while (!(await page.getByText(text).first().isVisible())) await page.waitForTimeout(10);
  });
}

async function taskWith({ installation, admin, repository }: Rig, lines: number, logBytes: number): Promise<string> {
  const id = await tell(installation, admin, repository.name, {
    proposal: { testPolicy: "not-required", testPolicyReason: "It is data.", targetTests: [] },
    coder: [{ shell: `seq -f 'int line%g = 0;' ${lines} > src/long.c` }, submit()],
  });
  await approvePlanning(admin, id);
  const text = "> Task :app:compileJava UP-TO-DATE, as it was the last time that anybody asked\n".repeat(250);
  const chunk = (said: string): { taskId: string; entries: string } => ({
    taskId: id,
    entries: JSON.stringify([{ source: "build", kind: "output", text: said, at: new Date().toISOString() }]),
  });
  const data = [...Array(Math.ceil(logBytes / text.length)).fill(chunk(text)), chunk(`${LAST_WORDS}\n`)];
  await withDatabase(installation, (db) => db.logChunk.createMany({ data }));
  return id;
}
