import type { Runner } from "@/workers/runner/runner";

export async function lookAhead(_runner: Runner): Promise<void> {}
