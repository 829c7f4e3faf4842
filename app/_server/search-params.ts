export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

/** Of a name that is given twice, the last value counts, as in the API. */
export async function queryOf(searchParams: SearchParams): Promise<Record<string, string>> {
  return Object.fromEntries(
    Object.entries(await searchParams).map(([name, value]) => [name, [value].flat().at(-1) ?? ""]),
  );
}
