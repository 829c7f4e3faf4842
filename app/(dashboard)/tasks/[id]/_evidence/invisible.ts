/** Controls, direction marks, joiners, fillers and unusual spaces. Tabs and the ends of lines are ordinary. */
const INVISIBLE = /(?![ \t\n]|\r\n)[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Writes each as ⟨U+202E⟩. Text that only looks like such a mark is marked too, so two texts never become one. */
export function reveal(text: string): string {
  return text.replace(/⟨(?=U\+)/g, mark).replace(INVISIBLE, mark);
}

/** In a name, a tab or a line break is not ordinary. */
export function revealName(name: string): string {
  return reveal(name).replace(/[\t\r\n]/g, mark);
}

export function countInvisible(text: string): number {
  return text.match(INVISIBLE)?.length ?? 0;
}

function mark(character: string): string {
  return `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`;
}
