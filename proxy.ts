export { withPagePolicy as proxy } from "@/app/_server/page-policy";

/** Pages only: Next would hold an upload in memory for a proxy, and the API has a stricter policy of its own. */
export const config = { matcher: "/((?!api/|_next/static/).*)" };
