import { handler } from "@/app/api/_http/handler";
import { checkChains } from "@/lib/queries/audit/check";
import { requireAuditor } from "../require-auditor";

export const GET = handler(({ caller }) => {
  requireAuditor(caller);
  return checkChains();
});
