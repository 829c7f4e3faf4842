/** Whatever the bytes hold, a browser neither guesses their type nor runs them. `name` is ours, never a user's. */
export function fileResponse(bytes: Uint8Array, name: string): Response {
  const isArchive = name.endsWith(".zip");
  return new Response(new Uint8Array(bytes), {
    headers: {
      "Content-Type": isArchive ? "application/zip" : "text/plain; charset=utf-8",
      "Content-Disposition": `${isArchive ? "attachment" : "inline"}; filename="${name}"`,
      "Content-Security-Policy": "default-src 'none'; sandbox",
      "X-Content-Type-Options": "nosniff",
      "Cache-Control": "no-store",
    },
  });
}
