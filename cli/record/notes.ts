import { count } from "@/lib/domain/text";
import { recordsOf } from "@/lib/queries/audit/records";
import { database } from "@/lib/store/database";
import { loadRepository } from "@/lib/store/repositories";
import { addNote, readNotes } from "@/workers/git/notes";
import { inCheckout } from "@/workers/git/places";

export async function restoreNotes(name: string): Promise<void> {
  const { id, path } = await loadRepository(await database(), { name });
  const notes = await readNotes(inCheckout(path));
  let [seen, written] = [0, 0];
  for await (const { commit, text } of recordsOf(id)) {
    seen++;
    if (notes.get(commit) === text) continue;
    await addNote(inCheckout(path), commit, text);
    written++;
  }
  console.log(`Wrote ${count(written, "note")} in ${path}; ${seen - written} already there.`);
}
