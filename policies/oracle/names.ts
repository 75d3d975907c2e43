import { COLOR_ALIASES, COLORS } from "../../scenes/catalogue/colors.ts";
import { towards } from "../../scenes/placement/references.ts";
import { cellAt } from "../../scenes/places.ts";
import type { Scene, SceneObject } from "../../scenes/scene.ts";
import { plural } from "../../scenes/sentences.ts";
import { EXTREMES } from "../../scenes/task/task.ts";
import { nounPhrase } from "../subgoal-text.ts";
import { objectsFitting } from "./libero/names.ts";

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
  object: SceneObject | undefined,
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

/** The objects that words can mean. A side ("the cube on the left") or a cell is where an object started. */
export function objectsNamed(words: string | undefined, scene: Scene): number[] {
  const { objects, world } = scene;
  const said = words?.toLowerCase().replaceAll(",", "") ?? "";
  const poses = world.bodies.map(({ pose }) => pose);
  const cell = /row \d+ column \d+/.exec(said)?.[0];
  const fitting = world.imported
    ? objectsFitting(said, scene)
    : objects.flatMap((object, i) =>
        names(words, object, objects) &&
        (!cell || objects.some((owner) => cellAt(owner, poses, poses[object.body].position) === cell))
          ? [i]
          : [],
      );
  const extreme = EXTREMES.find((each) =>
    new RegExp(`\\b${each.replace("most", "(most)?")}\\b(?! of)`).test(said),
  );
  if (!extreme) return fitting;
  const along = (object: number): number => towards(extreme, world, poses[objects[object].body]);
  return fitting.sort((a, b) => along(b) - along(a)).slice(0, 1);
}
