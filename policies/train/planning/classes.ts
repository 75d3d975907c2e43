// Prints the networks' classes as JSON, for the training scripts.
import { ACTION_VERBS, CELLS, KNOWN_COLORS, KNOWN_KINDS, LOOSE_KINDS } from "../../learned/vocabulary.ts";

console.log(
  JSON.stringify({
    kinds: KNOWN_KINDS,
    loose: LOOSE_KINDS,
    colors: KNOWN_COLORS,
    cells: CELLS,
    verbs: ACTION_VERBS,
  }),
);
