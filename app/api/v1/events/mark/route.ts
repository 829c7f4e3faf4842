import { handler } from "@/app/api/_http/handler";
import { markNow } from "@/lib/queries/live/news";

/** For a caller that the stream does not reach: the answer changes whenever there would have been news. */
export const GET = handler(async ({ caller }) => ({ ...(await markNow()), role: caller.role }));
