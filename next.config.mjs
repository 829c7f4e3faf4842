// Plain JavaScript, because Next reads this file at every start and would have to compile TypeScript first.

/** The API serves bytes that agents wrote. Opened in a tab, they must not run. The pages' policy is in proxy.ts. */
const API_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox allow-downloads";

const asList = (headers) => Object.entries(headers).map(([key, value]) => ({ key, value }));

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  images: { unoptimized: true },
  outputFileTracingRoot: import.meta.dirname,
  serverExternalPackages: ["@prisma/adapter-libsql", "@prisma/adapter-pg", "pg-boss"],
  // `npm test` checks the types, once.
  typescript: { ignoreBuildErrors: true, tsconfigPath: "tsconfig.next.json" },
  headers: () => [
    {
      source: "/:path*",
      headers: asList({
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        // Not `no-referrer`, under which a browser sends `Origin: null` with our own forms.
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
      }),
    },
    { source: "/api/:path*", headers: asList({ "Content-Security-Policy": API_POLICY }) },
  ],
};
