// The rules of LADDER's own scorers (metrics/plan.py and metrics/tools/ in insait-institute/ladder), which hold for its files.
import type { Marks, Subgoal, Verifier, VisualObservation } from "../../../policies/parts.ts";
import { fromText, readSubgoal, readSubtasks } from "../../../policies/subgoal-text.ts";
import { track } from "../../../policies/switching/tracking.ts";
import { groupBy } from "../../../results/group-by.ts";
import { BENCHMARK } from "../datasets/columns.ts";
import type { Labels } from "../datasets/reader.ts";

export const isLadderRow = ({ benchmark }: Labels): boolean => benchmark !== BENCHMARK;

const PLACING_VERBS = ["put", "place", "set", "drop", "deposit", "stack"];
const PREPOSITIONS = ["in", "into", "on", "onto"];
/** So "sushi" is the "sushi toy", and a "blue block" is not a "red block". */
const NOT_NAMES = ["", "a", "an", "the", "toy", "block"];

const normalized = (sentence: string): string =>
  sentence
    .toLowerCase()
    .trim()
    .replace(/^["']+|["']+$/g, "")
    .replace(/\.+$/, "")
    .trim();

/** The last word that names something, with letters only. */
const nameIn = (words: readonly string[]): string =>
  words.map((word) => word.replace(/[^a-z]/g, "")).findLast((word) => !NOT_NAMES.includes(word)) ?? "";

/** The words for the object and for the destination. The first preposition with words on both sides divides them. */
function sidesOf(sentence: string): [object: string[], destination: string[]] | undefined {
  const [verb, ...words] = normalized(sentence).split(/\s+/);
  const dividers = verb === "move" ? ["to"] : PLACING_VERBS.includes(verb) ? PREPOSITIONS : [];
  const dividerAfter = (start: number): number =>
    words.findIndex((word, i) => i > start && i < words.length - 1 && dividers.includes(word));
  const at = dividerAfter(0);
  if (at < 0) return undefined;
  const from = verb === "move" ? words.indexOf("from", 1) : -1;
  const afterSource = from > 0 && from < at ? dividerAfter(from + 1) : -1;
  if (afterSource > 0) return [words.slice(0, from), words.slice(afterSource + 1)];
  const place = words.slice(at + 1);
  const isOnTop = verb !== "move" && place.length > 2 && place[0] === "top" && place[1] === "of";
  return [words.slice(0, at), place.slice(isOnTop ? 2 : 0)];
}

/** What a sentence places where, as in "cup > tray". Nothing for one that places nothing, such as "pick up the fork". */
export const placementOf = (sentence: string): string | undefined =>
  sidesOf(sentence)?.map(nameIn).join(" > ");

export const placementsOf = (sentences: readonly string[]): string[] =>
  sentences.flatMap((sentence) => placementOf(sentence) ?? []);

/** Reads a line of a model's answer, in LADDER's wordings as well as ours. */
export function readLadderStep(line: string): Subgoal | undefined {
  const sentence = line.trim().replace(/^(?:\d+[.)]|[-*]) /, "");
  const [object, destination] = sidesOf(sentence)?.map((words) => words.join(" ")) ?? [];
  return readSubgoal(line) ?? (object ? fromText({ verb: "put", object, destination, sentence }) : undefined);
}

/** The indices of each distinct subtask's copies. */
export const copiesOf = (subtasks: readonly string[]): number[][] => [
  ...groupBy([...subtasks.keys()], (i) => normalized(subtasks[i])).values(),
];

/**
 * Whether each of the `asked` subtasks is done. The nth copy needs a count of n, or of 1 in a task that `revisits`. Where
 * the dataset does not say which tasks do, the plan shows it.
 */
export async function trackLadder(
  verifier: Verifier,
  observation: VisualObservation,
  { subtasks, revisits }: Labels,
  asked: readonly number[],
  marks: Readonly<Record<number, Marks | undefined>> = [],
): Promise<(boolean | undefined)[]> {
  const plan = readSubtasks(subtasks).map((step) => readLadderStep(step.sentence) ?? step);
  if (revisits === undefined || verifier.perStep) return track(verifier, observation, plan, asked, marks);
  const states = new Map<number, boolean | undefined>();
  for (const copies of copiesOf(subtasks)) {
    const first = copies.find((i) => asked.includes(i));
    if (first === undefined) continue;
    const count = await verifier.count({ observation, subgoal: plan[first], marks: marks[first] });
    for (const [earlier, i] of copies.entries())
      states.set(i, count === undefined ? undefined : count > (revisits ? 0 : earlier));
  }
  return asked.map((i) => states.get(i));
}
