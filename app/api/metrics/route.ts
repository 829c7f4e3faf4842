import { handler } from "@/app/api/_http/handler";
import { metrics } from "@/lib/queries/metrics";

export const GET = handler(async () => {
  const { text, type } = await metrics();
  return new Response(text, { headers: { "Content-Type": type, "Cache-Control": "no-store" } });
});
