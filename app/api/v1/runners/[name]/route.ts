import { handler } from "@/app/api/_http/handler";
import { removeRunner } from "@/lib/commands/people/remove-runner";

export const DELETE = handler<{ name: string }>(({ caller, params }) => removeRunner(caller, params.name));
