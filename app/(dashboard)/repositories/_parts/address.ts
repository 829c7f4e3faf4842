export function addressOf(name: string): string {
  return `/repositories/${encodeURIComponent(name)}`;
}
