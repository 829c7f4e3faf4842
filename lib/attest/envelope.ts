import { createPublicKey, type KeyObject, sign, verify } from "node:crypto";
// The package's index also loads X.509 and ASN.1, which a landing would wait for.
import { preAuthEncoding } from "@sigstore/core/dist/dsse.js";
import { z } from "zod";
import { jsonText } from "@/lib/domain/text";
import { keyIdOf } from "./keys";
import { type Statement, statementSchema } from "./statement";

const PAYLOAD_TYPE = "application/vnd.in-toto+json";

const envelopeSchema = z.object({
  payloadType: z.literal(PAYLOAD_TYPE),
  payload: z.string(),
  signatures: z.array(z.object({ sig: z.string() })).max(16),
});

/** A statement as it was read. Nothing in it counts until `isSignedBy` says so. */
export interface SignedRecord {
  statement: Statement;
  isSignedBy(keys: readonly KeyObject[]): boolean;
}

/** A DSSE envelope, as the text of `record.json` and of the note. */
export function signStatement(statement: Statement, privateKey: KeyObject): string {
  const payload = Buffer.from(JSON.stringify(statement));
  const sig = sign(null, preAuthEncoding(PAYLOAD_TYPE, payload), privateKey).toString("base64");
  const signatures = [{ keyid: keyIdOf(createPublicKey(privateKey)), sig }];
  return jsonText({ payloadType: PAYLOAD_TYPE, payload: payload.toString("base64"), signatures });
}

/** A note holds several once git has joined notes, as it does for a squash. What is not a record is left out. */
export function readRecords(text: string): SignedRecord[] {
  return text.split(/(?<=\})\s*\n(?=\{)/).flatMap((part) => readRecord(part) ?? []);
}

function readRecord(text: string): SignedRecord | null {
  try {
    const { payload, signatures } = envelopeSchema.parse(JSON.parse(text));
    const bytes = Buffer.from(payload, "base64");
    const signed = (key: KeyObject): boolean =>
      signatures.some(({ sig }) => verify(null, preAuthEncoding(PAYLOAD_TYPE, bytes), key, Buffer.from(sig, "base64")));
    return { statement: statementSchema.parse(JSON.parse(bytes.toString())), isSignedBy: (keys) => keys.some(signed) };
  } catch {
    return null;
  }
}
