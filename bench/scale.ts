import { type Dashboard, startDashboard } from "@/e2e/testing/dashboard";
import { decide, proposed, reviewed } from "@/e2e/testing/staging";
import { databaseUrl } from "@/lib/config/environment";
import { database } from "@/lib/store/database";
import { startPostgres } from "@/lib/store/testing/postgres-server";
import { type Figure, percentile, repeat, timed } from "./figures";
import { growHistory } from "./history";

const [FEW, MANY] = [1000, 100_000];
const OPEN = 20;
const [REQUESTS, WARM_UPS] = [200, 100];

type Admin = Awaited<ReturnType<Dashboard["person"]>>;

/** The p95 of pages and calls at 100,000 tasks and two million events, against that at 1,000 tasks. */
export async function scale(): Promise<Figure[]> {
  const onSqlite = await compare("SQLite");
  const postgres = await startPostgres();
  try {
    process.env.DATABASE_URL = await postgres.createDatabase();
    return [...onSqlite, ...(await compare("Postgres"))];
  } finally {
    delete process.env.DATABASE_URL;
    await postgres.stop();
  }
}

async function compare(name: string): Promise<Figure[]> {
  const dashboard = await startDashboard();
  try {
    const admin = await dashboard.person("admin");
    const [ended, shown] = [await reviewed(admin.caller, "Round percentages"), await reviewed(admin.caller, "Show it")];
    await decide(admin.caller, ended, "abort");
    await repeat(OPEN, 0, () => reviewed(admin.caller, "Wait for acceptance"));
    const at = async (total: number): Promise<Map<string, number>> => {
      await growHistory(ended, total);
      // As autovacuum would have, over the years that such a history takes.
      if (databaseUrl()) await (await database()).$executeRawUnsafe("VACUUM ANALYZE");
      return measure(admin, shown);
    };
    const [few, many] = [await at(FEW), await at(MANY)];
    return [...many].map(([what, value]) => ({
      measure: `${name}: ${what}, ms`,
      value,
      against: few.get(what),
      atMost: 1.5,
    }));
  } finally {
    await dashboard.stop();
  }
}

async function measure(admin: Admin, id: string): Promise<Map<string, number>> {
  const get = (path: string) => (): Promise<number> =>
    timed(async () => {
      const answer = await fetch(admin.url + path, { headers: admin.headers });
      await answer.arrayBuffer();
      if (!answer.ok) throw new Error(`${path} answered ${answer.status}.`);
    });
  const actions = {
    queue: get("/"),
    "task page": get(`/tasks/${id}`),
    "search for a common word": get("/tasks?q=common"),
    "search for a rare word": get("/tasks?q=rare-777-"),
    "list API": get("/api/v1/tasks"),
    "list API, filtered to nothing": get("/api/v1/tasks?profile=risky"),
    decision: (): Promise<number> => timeDecision(admin),
  };
  const figures = new Map<string, number>();
  for (const [what, action] of Object.entries(actions)) {
    figures.set(what, percentile(await repeat(REQUESTS, WARM_UPS, action), 0.95));
  }
  return figures;
}

async function timeDecision(admin: Admin): Promise<number> {
  const id = await proposed(admin.caller, "Decide it");
  const card = await admin.card(id, "proposal");
  const ms = await timed(async () => {
    const { status, text } = await admin.decideOn(card);
    if (status !== 200) throw new Error(text);
  });
  await decide(admin.caller, id, "abort");
  return ms;
}
