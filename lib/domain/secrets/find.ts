import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

// secretlint profiles every scan and keeps the marks for ever, which would grow a long-lived process.
secretLintProfiler.mark = () => {};

const CONFIG = {
  rules: rules
    // One lets a comment switch the scan off, and the text's author is who we are checking. The other is widened below.
    .filter(({ meta }) => !/-(filter-comments|privatekey)$/.test(meta.id))
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } })),
};

/** A key ends with its text, or with its hunk of a patch: else stray markers could have code redacted from a review. */
const IN_KEY = String.raw`(?:(?!-----END|\ndiff --git|\n@@)[^\0])`;

/** secretlint wants a whole, well-formed key; one that is split over string literals or cut short is a secret too. */
const PRIVATE_KEY = new RegExp(
  `-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?=${IN_KEY}{0,200}?[A-Za-z0-9+/]{32})` +
    String.raw`(?:${IN_KEY}{0,16000}-----END [A-Z ]{0,40}-----|[\sA-Za-z0-9+/=\\"',;]*)`,
  "g",
);

/** The secret values in some texts: those that look like credentials, and those of the `known` ones that they hold. */
export async function findSecrets(texts: readonly string[], known: readonly string[]): Promise<string[]> {
  // One scan for all, since setting one up costs more than most texts do. No match crosses the NUL.
  const text = texts.join("\n\0\n");
  const source = { content: text, filePath: "text", ext: "", contentType: "text" } as const;
  const { messages } = await lintSource({ source, options: { config: CONFIG, noPhysicFilePath: true } });
  const found = messages.flatMap(({ range: [start, end], data }) => {
    // Some rules report a range that starts at the key's name and so ends inside the value.
    const near = text.slice(start, end + 100);
    const values = Object.values(data ?? {}).filter(
      (value): value is string => typeof value === "string" && value.length >= 8 && near.includes(value),
    );
    return values.length > 0 ? values : [text.slice(start, end)];
  });
  const all = [...(text.match(PRIVATE_KEY) ?? []), ...found, ...known.filter((value) => text.includes(value))];
  return [...new Set(all)].filter(Boolean);
}
