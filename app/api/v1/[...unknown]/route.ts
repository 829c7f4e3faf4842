import { handler } from "@/app/api/_http/handler";
import { Fault } from "@/lib/domain/reasons";

const missing = handler(async () => {
  throw new Fault("missing.route", "The API has no such route.");
});

export { missing as DELETE, missing as GET, missing as PATCH, missing as POST, missing as PUT };
