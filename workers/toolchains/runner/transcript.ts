const maxKept = 200_000;
const maxForwarded = 4_000_000;

/** A command's output: passes on its start as it comes, and keeps its end. */
export class Transcript {
  #tail = "";
  #length = 0;

  constructor(private readonly forward: (text: string) => void) {}

  add(text: string): void {
    const room = maxForwarded - this.#length;
    if (text.length < room) this.forward(text);
    else if (room > 0) this.forward(`${text.slice(0, room)}\n[The rest of this output is too long to show live.]\n`);
    this.#length += text.length;
    this.#tail = (this.#tail + text).slice(-maxKept);
  }

  /** From the start of a line, since half of a secret would not be recognised and redacted. */
  get end(): string {
    if (this.#length <= maxKept) return this.#tail;
    return `[Earlier output is left out.]\n${this.#tail.slice(this.#tail.indexOf("\n") + 1)}`;
  }
}
