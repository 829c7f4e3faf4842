/** The selection is the focus itself, so Enter, Tab and a screen reader all agree with `j` and `k`. */
export function focusRow(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  const at = rows.indexOf(document.activeElement as HTMLElement);
  rows[at < 0 ? 0 : at + step]?.focus();
}

/** The selected row, or else the first. */
export function openRow(): void {
  (
    document.querySelector<HTMLElement>("[data-row]:focus") ?? document.querySelector<HTMLElement>("[data-row]")
  )?.click();
}

export function keyedControls(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[data-key]:not(:disabled)")];
}

export function pressKeyed(key: string): void {
  keyedControls()
    .find(({ dataset }) => dataset.key === key)
    ?.click();
}

/** By the path, because the diff viewer's fields are inside a shadow root. */
export function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  const fields = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";
  return target instanceof Element && target.matches(fields);
}
