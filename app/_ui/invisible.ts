/** Controls, direction marks, joiners, fillers and unusual spaces. Tabs and the ends of lines are ordinary. */
const INVISIBLE = /(?![ \t\n]|\r\n)[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Writes each as ⟨U+202E⟩. Text that only looks like such a mark is marked too, so two texts never become one. */
export function reveal(text: string): string {
  return text.replace(/⟨(?=U\+)/g, mark).replace(INVISIBLE, mark);
}

/** Fixed spaces, and the single joiners and selectors that emoji and some scripts are written with. */
const NEEDED_IN_PROSE =
  /([\u00A0\u202F\u3000]|(?<=[\p{Extended_Pictographic}\d#*])\uFE0F|(?<=[^\p{ASCII}\p{Cf}])[\u200C\u200D](?=[^\p{ASCII}\p{Cf}]))/u;

export function revealInProse(text: string): string {
  return text
    .split(NEEDED_IN_PROSE)
    .map((part, index) => (index % 2 ? part : reveal(part)))
    .join("");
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
