import { posix } from "node:path";
import { type Change, GITLINK, SYMLINK } from "../changes";
import { isSource } from "../proof/test-files";
import { type Refusal, refusal } from "../reasons";
import { findSecrets } from "../secrets/find";

/** A change with the text of both sides; a side that does not exist is empty. */
export interface Edit extends Change {
  oldText: string;
  newText: string;
}

export function contentRefusals(edits: readonly Edit[]): Refusal[] {
  return edits.flatMap(({ path, after, newText }) => {
    if (isSource(path) && newText.includes("\0")) {
      const message = `${path} holds a NUL byte, which would keep it out of the diff that is reviewed.`;
      return [refusal("scope.binary_source", message, "Save it as UTF-8, and write a NUL as an escape.")];
    }
    if (after?.mode === GITLINK) {
      return [refusal("scope.gitlink", `${path} is a nested git repository.`, "Remove it, or its .git folder.")];
    }
    if (after?.mode === SYMLINK && leavesTree(path, newText)) {
      return [refusal("scope.symlink", `${path} is a symlink that leads out of the repository.`, "Use a real file.")];
    }
    return [];
  });
}

/** A `..` after a name is refused too: if that name is itself a link, the text says nothing of where it leads. */
function leavesTree(path: string, target: string): boolean {
  const climbsAfterName = target
    .replace(/^(\.\.?\/+)*/, "")
    .split("/")
    .slice(1)
    .includes("..");
  const resolved = posix.join(posix.dirname(path), target).split("/");
  return posix.isAbsolute(target) || climbsAfterName || resolved[0] === ".." || resolved.includes(".git");
}

/** Only a secret that the change brings in: one that was there before may stay, or move to another file. */
export async function editsWithSecrets(edits: readonly Edit[], known: readonly string[]): Promise<Edit[]> {
  const found = await findSecrets(
    edits.flatMap(({ path, newText }) => [path, newText]),
    known,
  );
  const added = found.filter((secret) => !edits.some(({ oldText }) => oldText.includes(secret)));
  return edits.filter(({ path, newText }) => added.some((secret) => newText.includes(secret) || path.includes(secret)));
}

export function secretRefusal({ path }: Change): Refusal {
  return refusal(
    "secret.added",
    `A credential or private key was added to ${path}.`,
    "Remove it: read it from the environment, or use an obviously fake value.",
  );
}
