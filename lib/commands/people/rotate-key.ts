import { keyIdOf } from "@/lib/attest/keys";
import { audit } from "@/lib/store/audit";
import { transaction } from "@/lib/store/database";
import { replaceSigningKey } from "@/lib/store/signing-key";
import { type Admin, requireAdmin } from "./admin";

/** Returns the new key's ID. */
export async function rotateKey(admin: Admin): Promise<string> {
  const by = requireAdmin(admin);
  return transaction(async (tx) => {
    const keyId = keyIdOf(await replaceSigningKey(tx));
    await audit(tx, by, "key.rotated", keyId, null, null);
    return keyId;
  });
}
