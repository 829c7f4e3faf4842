import { Semaphore } from "async-mutex";

/** Lets `count` jobs run at once, the highest priority first and otherwise in the order that they came. */
export class Turns {
  readonly #semaphore: Semaphore;

  constructor(readonly count: number) {
    this.#semaphore = new Semaphore(count);
  }

  get allTaken(): boolean {
    return this.#semaphore.isLocked();
  }

  /** A job that is aborted while it waits rejects at once. One that has begun is left to wind itself up. */
  take<T>(signal: AbortSignal, job: () => Promise<T>, priority = 0): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = (): void => reject(signal.reason);
      signal.addEventListener("abort", leave);
      this.#semaphore
        .runExclusive(
          () => {
            signal.removeEventListener("abort", leave);
            signal.throwIfAborted();
            return job();
          },
          1,
          priority,
        )
        .then(resolve, reject);
    });
  }

  drained(): Promise<void> {
    return this.#semaphore.runExclusive(() => {}, this.count);
  }
}
