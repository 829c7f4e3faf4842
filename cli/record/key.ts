import { rotateKey } from "@/lib/commands/people/rotate-key";
import { publicKeys } from "@/lib/store/signing-key";

export async function exportKeys(): Promise<void> {
  process.stdout.write(await publicKeys());
}

export async function rotate(): Promise<void> {
  const keyId = await rotateKey({ role: "admin" });
  console.log(`Records are now signed with the key ${keyId.slice(0, 10)}.`);
  console.log(
    'Run "countersign key export" again, and give the new file to whoever verifies: it holds the old keys too.',
  );
}
