// Reads a subgoal from the sentence that a model, or a dataset, gives for it.
import { takesDestination, VERB_NAMES, type Verb } from "../scenes/goals/verbs/index.ts";
import type { Relation } from "../scenes/scene.ts";
import type { Subgoal } from "./parts.ts";

const MAX_SENTENCE_LENGTH = 300;

/** The longer wordings come first, since they contain the shorter. */
const WORDINGS: [Relation, string][] = [
  ["left_of", "(?:(?:to|on) the )?left(?: side)? of"],
  ["right_of", "(?:(?:to|on) the )?right(?: side)? of"],
  ["in_front_of", "(?:to the space )?in front of"],
  ["behind", "(?:to the space )?behind"],
  ["next_to", "(?:to the space )?(?:next to|beside)"],
  ["on", "on top of|onto|on"],
  ["in", "inside of|inside|into|in"],
];
/** A plain "to" leaves the relation open. "On the left" only tells which object is meant. */
const PREPOSITION = new RegExp(
  ` (?:${WORDINGS.map(([, wording]) => `(${wording})`).join("|")}|to) (?!the (?:left|right|middle|front|back)(?: in| on| to|$))`,
  "g",
);

const SYNONYMS = new Map<string, Verb>([
  ["place", "put"],
  ["move", "put"],
  ["stack", "put"],
  ["shut", "close"],
  ["slide", "push"],
]);

const POURING =
  /^(?:pour|scoop) (?:at least )?(?:\d+ )?(?:of )?(?:the |some )?(.+?)(?: (?:from|out of) .+?| in .+?(?= into ))? (?:into|in|to) (.+?)(?: with .+)?$/;

/** "Turn on the stove", or "switch the stove off". With "and" or "then" it asks for more than a turn. */
const TURNING = /^(?:turn|switch) (?!.* (?:and|then) )(?:(on|off) )?(.+?)(?: (on|off))?$/;

/** "Stand the bottle upright" or "stand up the bottle". "Stand the bottle on the tray" asks for more. */
const STANDING =
  /^(?:stand|set(?=.* upright$)) (?!.* (?:and|then|in|into|onto|on(?! the (?:left|right))) )(?:up )?(.+?)(?: back)?(?: up(?:right)?)?$/;

/** "Press the red button", or "push the button down". */
const PRESSING =
  /^(?:press|push(?=.* button(?: down)?$)(?!.* (?:to|of|behind|beside) )) (?!.* (?:and|then) )(?:down )?(?:on )?(.+?)(?: down)?$/;

/** What "hang up the mug by its handle on a peg of the rack" says beyond "hang the mug on the rack". */
const HANGING_EXTRAS =
  /^up | up(?= on)| by (?:its|the) handle|(?<= on )(?:a|the|one) (?:free )?(?:peg|hook) (?:of|on) /g;

/** "Lift the cube into the bowl" and "lift the cube and drop it" ask for more than a lift. */
const BEYOND_A_LIFT = / (?:into|onto|to the|and|then) /;

const withoutArticle = (words: string): string => words.replace(/^(the|an?|another|one) /, "");

/** What a step's words say of how many objects it takes, and which. */
function quantityIn(verb: Verb, sentence: string): Pick<Subgoal, "least" | "anyOne"> {
  if (verb === "pour") return { least: Number(/\d+/.exec(sentence)?.[0] ?? 1) };
  return /^\w+ (an?|another|one) /i.test(sentence) ? { anyOne: true } : {};
}

/** Completes a step that a model, a dataset or a user's planner worded. A step of the oracle planner never comes here. */
export const fromText = (step: Subgoal): Subgoal => ({
  ...quantityIn(step.verb, step.sentence),
  ...step,
  // The same for "put a cube in the bowl" and "Put another cube in the bowl".
  wording: step.sentence.toLowerCase().replace(/ (the|an?|another|one)(?= )/g, ""),
});

/** The words up to an object's own noun: "red cube" of "the red cube on the left". */
export const nounPhrase = (words: string): string =>
  withoutArticle(words.trim().toLowerCase()).split(/ (?:on|in|at|from|near|with|that|which|of) /)[0];

/** "put X in/on Y", "move X to Y", "pour N X into Y", or a verb with no destination, as in "open X" or "turn on X". Nothing, for any other sentence. */
export function readSubgoal(text: string): Subgoal | undefined {
  if (text.length > MAX_SENTENCE_LENGTH) return undefined;
  const sentence = text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(?:\d+[.)]|[-*]) |\.$/g, "");
  const [, poured, container] = POURING.exec(sentence.toLowerCase()) ?? [];
  const into = container && withoutArticle(container);
  if (poured) return fromText({ verb: "pour", object: poured, relation: "in", destination: into, sentence });
  const [, before, knob, after] = TURNING.exec(sentence.toLowerCase()) ?? [];
  const state = before ?? after;
  if (state)
    return fromText({
      verb: state === "on" ? "turn_on" : "turn_off",
      object: withoutArticle(knob),
      sentence,
    });
  const [, upright] = STANDING.exec(sentence.toLowerCase()) ?? [];
  if (upright) return fromText({ verb: "stand", object: withoutArticle(upright), sentence });
  const [, button] = PRESSING.exec(sentence.toLowerCase()) ?? [];
  if (button) return fromText({ verb: "press", object: withoutArticle(button), sentence });
  const [, word, said] = /^(\w+) (.+)/.exec(sentence.toLowerCase()) ?? [];
  const verb = VERB_NAMES.find((name) => name === word) ?? SYNONYMS.get(word);
  if (!verb || ["stand", "press", "custom"].includes(verb)) return undefined;
  // "In the bowl on the table" only says where the bowl is. A cell can come after its owner.
  const rest = (verb === "hang" ? said.replace(HANGING_EXTRAS, "") : said)
    .replace(/( (?:in|into|on|onto) (?:the|an?) (?!left|right).+) on the table$/, "$1")
    .replace(/ (in|into) (the [\w ]+?),? (?:in|at) (row \d+,? column \d+)$/, " $1 $3 of $2");
  if (verb === "lift" && BEYOND_A_LIFT.test(rest)) return undefined;
  if (!takesDestination(verb)) return fromText({ verb, object: withoutArticle(rest), sentence });
  if (verb === "pour") return undefined;

  const split = [...rest.matchAll(PREPOSITION)].at(-1);
  if (!split) return undefined;
  const place = rest.slice(split.index + split[0].length);
  const [, part, owner = place] = /^(row \d+ column \d+) of (.+)/.exec(place.replace(",", "")) ?? [];
  return fromText({
    verb,
    object: withoutArticle(rest.slice(0, split.index).replace(/ back$/, "")),
    relation: WORDINGS.find((_, i) => split[i + 1])?.[0],
    destination: withoutArticle(owner),
    part,
    sentence,
  });
}

/** A dataset's subtasks as a plan. One that cannot be read keeps its place, and its words. */
export const readSubtasks = (subtasks: readonly string[]): Subgoal[] =>
  subtasks.map((sentence) => readSubgoal(sentence) ?? fromText({ verb: "put", object: sentence, sentence }));
