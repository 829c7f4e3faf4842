import { once } from "node:events";
import { Mutex } from "async-mutex";
import { onRing } from "@/lib/store/bell";

/** Looks now and after each ring, until `shutdown`. Looks never overlap, and one serves all the rings before it. */
export async function lookOnBell(look: () => Promise<void>, shutdown: AbortSignal, turn = new Mutex()): Promise<void> {
  let due = false;
  const lookOnce = async (): Promise<void> => {
    due = false;
    if (!shutdown.aborted) await look();
  };
  const wake = (): void => {
    if (!due) turn.runExclusive(lookOnce).catch(console.error);
    due = true;
  };
  const stopListening = onRing(wake);
  wake();
  if (!shutdown.aborted) await once(shutdown, "abort");
  stopListening();
  await turn.waitForUnlock();
}
