/** One measure, beside what it is compared with. */
export interface Figure {
  measure: string;
  value: number;
  against?: number;
  /** `against` must be at least this many times `value`. */
  timesLess?: number;
  /** `value` may be at most this many times `against`. */
  atMost?: number;
}

export interface Options {
  runs: number;
  /** The folder of the peer's own benchmark. */
  peer: string | null;
}

export function print(figures: Figure[]): void {
  const rounded = (number: number): number => Number(number.toPrecision(3));
  const rows = figures.map(({ measure, value, against, timesLess, atMost }) => {
    if (against === undefined) return [measure, { value: rounded(value) }];
    const ratio = atMost ? value / against : against / value;
    const target = atMost ? `at most ${atMost}` : timesLess && `at least ${timesLess}`;
    const holds = atMost ? ratio <= atMost : timesLess && ratio >= timesLess;
    const judged = target ? { target, holds } : {};
    return [measure, { value: rounded(value), against: rounded(against), ratio: rounded(ratio), ...judged }];
  });
  console.table(Object.fromEntries(rows));
}

export function percentile(numbers: number[], share: number): number {
  return numbers.toSorted((one, other) => one - other)[Math.floor(numbers.length * share)] ?? Number.NaN;
}

export function median(numbers: number[]): number {
  return percentile(numbers, 0.5);
}

export async function timed(action: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** One after another, after `warmUps` whose results are dropped. */
export async function repeat<Result>(times: number, warmUps: number, action: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < warmUps + times) results.push(await action());
  return results.slice(warmUps);
}
