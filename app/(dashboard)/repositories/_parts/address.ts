/** The repository's page, and its address in the API. */
export function addressOf(name: string): string {
  return `/repositories/${encodeURIComponent(name)}`;
}

export function requestAddress(name: string): string {
  return `/tasks/new?${new URLSearchParams({ repo: name })}`;
}
