/** One value for the whole process. A module variable would not do: the web process holds a module once for each bundle. */
export function perProcess<T>(name: string, make: () => T): T {
  const values = globalThis as Record<symbol, T | undefined>;
  const key = Symbol.for(`countersign.${name}`);
  values[key] ??= make();
  return values[key];
}
