import { putBlob } from "@/lib/store/blobs";
import { transaction } from "@/lib/store/database";

/** Decisions wait for whichever transaction is open, so each is kept short. */
const BATCH = { files: 100, bytes: 2_000_000 };

/** Stores files that a piece of evidence will name by hash. Gives their hashes, in order. */
export async function storeFiles(contents: readonly Uint8Array[]): Promise<string[]> {
  const shas: string[] = [];
  while (shas.length < contents.length) {
    const batch = await transaction(async (tx) => {
      const stored = [];
      let bytes = 0;
      for (const content of contents.slice(shas.length, shas.length + BATCH.files)) {
        stored.push(await putBlob(tx, content));
        bytes += content.length;
        if (bytes > BATCH.bytes) break;
      }
      return stored;
    });
    shas.push(...batch);
  }
  return shas;
}
