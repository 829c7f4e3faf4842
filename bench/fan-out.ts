import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { startDashboard } from "@/e2e/testing/dashboard";
import type { Person } from "@/e2e/testing/person";
import { proposed } from "@/e2e/testing/staging";
import { type Figure, median, repeat, timed } from "./figures";

const PAGES = 200;
const [CHANGES, WARM_UPS] = [30, 10];

/** From sending a decision until the last of the open pages' streams has told of it. */
export async function fanOut(): Promise<Figure[]> {
  const dashboard = await startDashboard();
  try {
    const admin = await dashboard.person("admin");
    const time = async (pages: number): Promise<number> => {
      const streams = await repeat(pages, 0, () => listen(admin));
      const times = await repeat(CHANGES, WARM_UPS, async () =>
        timeChange(admin, await proposed(admin.caller, "Tell"), streams),
      );
      for (const stream of streams) stream.destroy();
      return median(times);
    };
    const [value, against] = [await time(PAGES), await time(1)];
    return [{ measure: `A change reaching ${PAGES} pages against one, ms`, value, against, atMost: 2 }];
  } finally {
    await dashboard.stop();
  }
}

async function listen({ url, headers }: Person): Promise<IncomingMessage> {
  const [stream] = await once(get(`${url}/api/v1/events`, { headers, agent: false }), "response");
  await once(stream, "data");
  return stream;
}

async function timeChange(admin: Person, id: string, streams: IncomingMessage[]): Promise<number> {
  const card = await admin.card(id, "proposal");
  // Until the news of its staging has gone by.
  await delay(100);
  const heard = (stream: IncomingMessage): Promise<void> =>
    new Promise((resolve) => {
      stream.on("data", function hear(chunk: Buffer): void {
        if (!chunk.includes('"moved"')) return;
        stream.off("data", hear);
        resolve();
      });
    });
  const told = Promise.all(streams.map(heard));
  return timed(() => Promise.all([told, admin.decideOn(card)]));
}
