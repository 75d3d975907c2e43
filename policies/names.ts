// What the names in a plan's steps say: a kind, a colour, and a side or a cell.
import { COLOR_ALIASES, COLORS } from "../scenes/catalogue/colors.ts";
import type { SceneObject } from "../scenes/scene.ts";
import { plural } from "../scenes/sentences.ts";
import { EXTREMES, type Extreme } from "../scenes/task/task.ts";
import { nounPhrase } from "./subgoal-text.ts";

/** Synonyms for kinds of object. */
const SYNONYMS: ReadonlyMap<string, string[]> = new Map([
  ["cube", ["block"]],
  ["ball", ["sphere"]],
  ["plate", ["dish"]],
  ["cup", ["mug"]],
  ["drawer", ["cabinet"]],
  ["bin", ["trash can"]],
  ["milk", ["milk carton"]],
  ["tangerine", ["orange"]],
]);

/** Another word is no synonym where an object of that kind is among the `labels`: a block is then no cube. */
export const nounsFor = (kind: string, labels: readonly string[]): string[] => [
  kind,
  plural(kind),
  ...(SYNONYMS.get(kind) ?? []).filter((word) => !labels.some((label) => ` ${label}`.endsWith(` ${word}`))),
];

export const colorsIn = (words: string): string[] =>
  words
    .split(" ")
    .map((word) => COLOR_ALIASES.get(word) ?? word)
    .filter((word) => Object.hasOwn(COLORS, word));

/** Whether a planner's words name an object, or with no object, the table: "the cube" and "a small red block" both name a red cube. */
export function names(
  words: string | undefined,
  object: Pick<SceneObject, "kind" | "color"> | undefined,
  among: readonly SceneObject[] = [],
): boolean {
  const phrase = ` ${nounPhrase(words ?? "")}`;
  const nouns = nounsFor(
    object?.kind.toLowerCase() ?? "table",
    among.map(({ label }) => label),
  );
  const noun = nouns.find((each) => phrase.endsWith(` ${each}`));
  if (noun === undefined) return false;
  const colors = colorsIn(phrase.slice(0, -noun.length));
  return !object || colors.length === 0 || colors.includes(object.color);
}

/** The side ("the cube on the left") or the cell by which lower-case words choose one of several objects. */
export const positionIn = (words: string): { extreme?: Extreme; cell?: string } => ({
  extreme: EXTREMES.find((each) => new RegExp(`\\b${each.replace("most", "(most)?")}\\b(?! of)`).test(words)),
  cell: /row \d+ column \d+/.exec(words)?.[0],
});
