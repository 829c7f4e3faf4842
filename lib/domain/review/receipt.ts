import { z } from "zod";

const notes = z.array(z.string().max(5000)).max(50).default([]);

export const receiptSchema = z.object({
  summary: z.string().max(20_000).describe("What you changed and why, for the people who accept it."),
  evidence: notes.describe("What you ran or read that supports it."),
  residualRisks: notes.describe("What could still be wrong, or was not checked."),
  report: z.string().max(500_000).optional().describe("Read profile only: the report itself, in Markdown."),
});
export type Receipt = z.infer<typeof receiptSchema>;

/** Completeness only: the receipt is a claim, and nothing is believed on its word. */
export function receiptGaps(receipt: Receipt, needsReport: boolean): string[] {
  return [
    ...(receipt.summary.trim() ? [] : ["The receipt has no summary."]),
    ...(needsReport && !receipt.report?.trim() ? ["The receipt has no report."] : []),
  ];
}

const QUOTED_WORDS = 4;

/** Takes the coder's own words out of a person's comment, so that a quotation cannot unblind the reviewer. */
export function withoutNarrative(comment: string, receipts: readonly Receipt[]): string {
  const narrative = receipts.flatMap(({ summary, evidence, residualRisks }) => [
    summary,
    ...evidence,
    ...residualRisks,
  ]);
  const phrases = new Set(narrative.flatMap((text) => text.split(/\n|(?<=[.!?。])\s/)).flatMap(phrasesIn));
  const words = [...comment.matchAll(WORD)];
  const quoted = new Set<number>();
  for (const start of words.keys()) {
    for (let length = 1; length <= QUOTED_WORDS; length++) {
      const span = words.slice(start, start + length);
      if (phrases.has(span.join(" ").toLowerCase())) for (const word of span) quoted.add(word.index);
    }
  }
  return comment
    .replace(WORD, (word, index: number) => (quoted.has(index) ? "\0" : word))
    .replace(/\0([^\p{L}\p{N}\0]*\0)*/gu, "[the coder's words, withheld]");
}

// Scripts that are written without spaces count each character as a word.
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|\p{N}+/gu;

function phrasesIn(sentence: string): string[] {
  const words = sentence.toLowerCase().match(WORD) ?? [];
  if (words.length < QUOTED_WORDS) return words.join("").length >= 8 ? [words.join(" ")] : [];
  return words.slice(QUOTED_WORDS - 1).map((_, start) => words.slice(start, start + QUOTED_WORDS).join(" "));
}
