const HERE = "http://countersign.invalid";

/** Where to go after signing in: a path of ours, whatever the link said. */
export function returnPath(next: string | undefined): string {
  const url = next && URL.canParse(next, HERE) ? new URL(next, HERE) : undefined;
  // `/.//elsewhere` has our origin, but its path alone names another host.
  return url?.origin === HERE && /^\/(?!\/)/.test(url.pathname) ? url.pathname + url.search : "/";
}
