// Collects the errors in a file, so that they are all reported at once.
import { InputError } from "../../sim/errors.ts";

const MOST_SHOWN = 50;

/** Bad input with a line for each mistake, which indented lines continue. With no line, it stops a check whose cause is reported elsewhere. */
export class Mistakes extends InputError {
  readonly lines: readonly string[];

  constructor(lines: readonly string[]) {
    super(lines.join("\n"));
    this.lines = lines;
  }
}

export const linesOf = (error: Error): readonly string[] =>
  error instanceof Mistakes ? error.lines : [error.message];

export class MistakeList {
  readonly #lines = new Set<string>();

  /** What `check` returns. If it finds bad input, that is noted and the result is undefined. */
  attempt<T>(check: () => T): T | undefined {
    try {
      return check();
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown;
      for (const line of linesOf(thrown)) this.#lines.add(line);
      return undefined;
    }
  }

  /** Each line starts with `file:line`, and they are thrown in that order. */
  throwIfAny(): void {
    if (this.#lines.size === 0) return;
    const lines = [...this.#lines].sort(new Intl.Collator("en", { numeric: true }).compare);
    const more = lines.splice(MOST_SHOWN).length;
    throw new Mistakes(more > 0 ? [...lines, `and ${more} more`] : lines);
  }
}
