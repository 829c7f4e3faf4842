import { runnerStatus } from "./runner";

/** Anyone may read this, so it names nothing. It throws if the database does not answer. */
export async function health(): Promise<{ status: "ok"; runner: "online" | "offline" }> {
  return { status: "ok", runner: (await runnerStatus())?.online ? "online" : "offline" };
}
