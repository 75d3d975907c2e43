// What a planner's words mean in an imported scene, whose labels are longer than anyone would say: "akita black bowl".
import { type Goal, isInOrOn, type Scene, type SceneObject, type Target } from "../../../scenes/scene.ts";

const ARTICLES = ["the", "a", "an", "of", "and"];
const COLORS = ["black", "white", "red", "yellow", "green", "blue", "brown"];
/** What follows one of these only tells which object is meant. */
const QUALIFIER = / (?:on|in|at|from|near|next to|between|with|that|which) /;

const wordsIn = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z]+/g) ?? []).filter((word) => !ARTICLES.includes(word));

/** How well words fit an object, or 0. They need its noun, or to end in a word of its label, and must give it no other colour. */
function fit(said: readonly string[], { kind, label }: SceneObject): number {
  const [own, noun] = [wordsIn(label), wordsIn(kind).at(-1) ?? ""];
  const isNamed = said.includes(noun) || (kind === label && own.includes(said.at(-1) ?? ""));
  const colors = said.filter((word) => COLORS.includes(word));
  const isOtherColor =
    own.some((word) => COLORS.includes(word)) && colors.some((word) => !own.includes(word));
  return isNamed && !isOtherColor ? own.filter((word) => said.includes(word)).length : 0;
}

/** The objects that words fit best. Of identical ones, words that single one out as the instruction does mean a goal's. */
export function objectsFitting(words: string, { objects, goals, instruction }: Scene): number[] {
  const fits = objects.map((object) => fit(wordsIn(words.split(QUALIFIER)[0]), object));
  const best = fits.flatMap((each, i) => (each > 0 && each === Math.max(...fits) ? [i] : []));
  const further = wordsIn(words).filter(
    (word) => !best.some((i) => wordsIn(objects[i].label).includes(word)),
  );
  const asInstructed = further.length > 0 && further.every((word) => wordsIn(instruction).includes(word));
  const meant = best.filter((i) =>
    goals.some((goal) => goal.objects.includes(i) || ("destination" in goal && goal.destination === i)),
  );
  return asInstructed && meant.length > 0 ? meant : best;
}

/** Whether words name an area of the table, as the sentence of a goal does. */
export const namesTableArea = (words = ""): boolean => /\barea of the table$/i.test(words);

/** Whether "in front of the stove" is the area of the table that a goal calls "stove front". */
export function describesArea(
  { relation, destination }: Target,
  goal: Goal & Target,
  { objects }: Scene,
): boolean {
  if (isInOrOn(relation) || destination === "table" || goal.destination !== "table") return false;
  const area = wordsIn(goal.sentence.split(" on the ").at(-1) ?? "");
  const side = relation === "behind" ? "back" : relation.replace(/^in_|_of$/g, "");
  return area.includes(side) && wordsIn(objects[destination].kind).some((word) => area.includes(word));
}
