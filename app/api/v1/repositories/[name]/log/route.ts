import { handler } from "@/app/api/_http/handler";
import { readRepositoryLog } from "@/lib/queries/repositories";

export const GET = handler<{ name: string }>(({ params }) => readRepositoryLog(params.name));
