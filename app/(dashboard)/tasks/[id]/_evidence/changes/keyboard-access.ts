/** The diff library's expand buttons have no name and take no focus, and neither does its scrolling box. */
export function giveKeyboardAccess(diff: HTMLElement): void {
  diff.closest("[data-diff-box] > div")?.setAttribute("tabindex", "0");
  for (const button of diff.shadowRoot?.querySelectorAll<HTMLElement>("[data-expand-button]") ?? []) {
    button.ariaLabel = "Show more unchanged lines";
    button.tabIndex = 0;
    button.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      button.click();
    };
  }
}
