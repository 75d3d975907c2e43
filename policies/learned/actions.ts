// Asks the planner's network for one action after another.
import { type Detection, indexOfLargest } from "./detector.ts";
import { floats, type Network, Tensor } from "./network.ts";
import { type Choice, type Placed, progressOf, type Slot, TABLE_SLOT } from "./planner-input.ts";
import { ACTION_VERBS, isLoose, KNOWN_COLORS, KNOWN_KINDS, LOOSE_KINDS } from "./vocabulary.ts";

/** Twice the actions of the longest grounded plan. */
const MAX_ACTIONS = 52;

/** The first frame as the network reads it. `objects` and `placed` are of the same objects. */
export interface Sight {
  objects: Detection[];
  placed: Placed[];
  slots: Slot[];
}

type Classes = Pick<Detection, "kind" | "color">;
export type Action = Choice & { grasped?: Classes };

/** However sure the detector is of a half-covered object, any other class keeps this probability. */
const DOUBT = 0.02;

/** The words can correct the detector. Of what a shut drawer hides, they tell all that is known. */
function classesOf({ kinds, colors, handle }: Detection, logits: Record<string, number[]>): Classes {
  const likeliest = <Name>(names: readonly Name[], said: number[], seen: number[]): Name =>
    names[indexOfLargest(names.map((_, i) => said[i] + (handle ? 0 : Math.log(seen[i] + DOUBT))))];
  return {
    kind: likeliest(LOOSE_KINDS, logits.kind, kinds),
    color: likeliest(KNOWN_COLORS, logits.color, colors),
  };
}

function isPossible(
  verb: Choice["verb"],
  slot: number,
  { objects, slots }: Sight,
  done: readonly Choice[],
): boolean {
  const { object, cell } = slots[slot];
  const last = done.at(-1);
  if (last?.verb === "grasp") return verb === "place" && slot !== last.slot;
  if (verb === "end") return done.length > 0 && slot === TABLE_SLOT;
  if (verb === "place" || object === undefined || cell) return false;
  return objects[object].handle !== undefined || (verb === "grasp" && isLoose(objects[object]));
}

/** `said` has the instruction's words. Each action is the likeliest that a hand could do next. */
export async function chooseActions(
  network: Network,
  said: readonly string[],
  sight: Sight,
): Promise<Action[]> {
  const { objects, placed, slots } = sight;
  const words = ["", ...said];
  const classes = (key: "kinds" | "colors", { length }: readonly string[]): Tensor =>
    floats(slots.map(({ object }) => (object === undefined ? Array(length).fill(0) : objects[object][key])));
  const scene = {
    text: new Tensor("string", words, [words.length]),
    kinds: classes("kinds", KNOWN_KINDS),
    colors: classes("colors", KNOWN_COLORS),
    supports: floats(slots.map(({ support }) => support)),
    features: floats(slots.map(({ features }) => features)),
  };
  const done: Action[] = [];
  while (done.length < MAX_ACTIONS || done.at(-1)?.verb === "grasp") {
    const { summary, slotBits, wordBits } = progressOf(placed, slots, words.length, done);
    const logits = await network({
      ...scene,
      summary: floats(summary),
      slot_bits: floats(slotBits),
      word_bits: floats(wordBits),
    });
    const best = (verb: Choice["verb"]): number =>
      indexOfLargest(
        logits.slot.map((logit, slot) => (isPossible(verb, slot, sight, done) ? logit : -Infinity)),
      );
    const [verb = "end"] = ACTION_VERBS.filter((each) => isPossible(each, best(each), sight, done)).sort(
      (a, b) => logits.verb[ACTION_VERBS.indexOf(b)] - logits.verb[ACTION_VERBS.indexOf(a)],
    );
    if (verb === "end") break;
    const slot = best(verb);
    const grasped = verb === "grasp" && { grasped: classesOf(objects[slot - 1], logits) };
    done.push({ verb, slot, word: indexOfLargest(logits.word), ...grasped });
  }
  return done;
}
