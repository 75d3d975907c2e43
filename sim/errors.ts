import distance from "damerau-levenshtein";

/** Something the user gave is wrong. Commands print the message alone and exit 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** What `get` gives or, if it throws an `InputError`, what `instead` makes of the message. Any other throw goes on. */
export function unlessBadInput<T, Instead>(get: () => T, instead: (message: string) => Instead): T | Instead {
  try {
    return get();
  } catch (thrown) {
    if (thrown instanceof InputError) return instead(thrown.message);
    throw thrown;
  }
}

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

const MOST_LETTERS_COMPARED = 100;
const MOST_CHOICES_LISTED = 16;

/** The sentence that follows "unknown x": the nearest valid value, or else the valid ones. */
export function suggest(typed: string, valid: readonly string[]): string {
  const word = typed.slice(0, MOST_LETTERS_COMPARED).toLowerCase();
  const [nearest] = valid
    .map((value) => ({ value, edits: distance(word, value.toLowerCase()).steps }))
    .sort((a, b) => a.edits - b.edits);
  if (nearest && nearest.edits <= Math.max(2, word.length / 3) && nearest.edits < word.length) {
    return `Did you mean "${nearest.value}"?`;
  }
  const more = valid.length > MOST_CHOICES_LISTED ? ", ..." : ".";
  return `Choose from: ${valid.slice(0, MOST_CHOICES_LISTED).join(", ")}${more}`;
}

/** A renderer, inference provider, worker or server failed. The episode ends in `error`, which no success rate counts. */
export class InfrastructureError extends Error {
  override name = "InfrastructureError";
}

/** The agent's own fault, such as a throw in a user's module. It fails the episode, and the run goes on. */
export class AgentFault extends Error {
  override name = "AgentFault";
}
