// Plain JavaScript, because Next reads this file at every start and would have to compile TypeScript first.

// Next's own bootstrap scripts are inline, and the diff viewer highlights with WebAssembly in workers.
const PAGE_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

/** The API serves bytes that agents wrote. Opened in a tab, they must not run as one of our pages. */
const API_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox allow-downloads";

const asList = (headers) => Object.entries(headers).map(([key, value]) => ({ key, value }));

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  images: { unoptimized: true },
  outputFileTracingRoot: import.meta.dirname,
  serverExternalPackages: ["@prisma/adapter-libsql", "@prisma/adapter-pg"],
  // `npm test` checks the types, once.
  typescript: { ignoreBuildErrors: true, tsconfigPath: "tsconfig.next.json" },
  headers: () => [
    {
      source: "/:path*",
      headers: asList({
        "Content-Security-Policy": PAGE_POLICY,
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        // Not `no-referrer`, under which a browser sends `Origin: null` with our own forms.
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
      }),
    },
    { source: "/api/v1/:path*", headers: asList({ "Content-Security-Policy": API_POLICY }) },
  ],
};
