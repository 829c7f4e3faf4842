export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

export const TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  accent: "text-accent",
  good: "text-good",
  warn: "text-warn",
  bad: "text-bad",
};

export const WASH: Record<Tone, string> = {
  neutral: "border-line bg-sunken",
  accent: "border-accent/25 bg-accent/7",
  good: "border-good/25 bg-good/7",
  warn: "border-warn/30 bg-warn/7",
  bad: "border-bad/25 bg-bad/6",
};
