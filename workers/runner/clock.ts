/** Counts the time in which an agent could be working: waiting for a build or a rate limit is not held against it. */
export class Clock {
  private counted = 0;
  private since = performance.now();
  private pauses = 0;

  get paused(): boolean {
    return this.pauses > 0;
  }

  get ms(): number {
    return this.counted + (this.paused ? 0 : performance.now() - this.since);
  }

  async pauseFor<T>(work: () => Promise<T>): Promise<T> {
    this.counted = this.ms;
    this.pauses++;
    try {
      return await work();
    } finally {
      this.pauses--;
      this.since = performance.now();
    }
  }
}
