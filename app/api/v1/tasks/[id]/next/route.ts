import { handler } from "@/app/api/_http/handler";
import { nextItem } from "@/lib/queries/next-item";

export const GET = handler<{ id: string }>(({ caller, params }) => nextItem(caller, params.id));
