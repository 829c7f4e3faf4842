/** Notices an agent that has stopped talking. Time spent in our own tools is not held against it. */
export class Silence {
  private timer: NodeJS.Timeout | undefined;
  private watched: { ms: number; onExpiry(): void } | undefined;
  private excuses = 0;

  /** Returns the function that ends the watch. */
  watch(ms: number, onExpiry: () => void): () => void {
    this.watched = { ms, onExpiry };
    this.restart();
    return () => {
      this.watched = undefined;
      this.restart();
    };
  }

  restart(): void {
    clearTimeout(this.timer);
    if (this.watched && this.excuses === 0) this.timer = setTimeout(this.watched.onExpiry, this.watched.ms);
  }

  async excuse<T>(work: () => Promise<T>): Promise<T> {
    this.excuses += 1;
    this.restart();
    try {
      return await work();
    } finally {
      this.excuses -= 1;
      this.restart();
    }
  }
}
