import { COLOR_ALIASES, COLORS } from "../../scenes/catalogue/colors.ts";
import type { Thing } from "../../scenes/scene.ts";
import { plural } from "../../scenes/sentences.ts";
import { nounPhrase } from "../subgoal-text.ts";

/** What else people call a kind. */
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

/** Whether a planner's words name a thing, or with no thing, the table: "the cube" and "a small red block" both name a red cube. */
export function names(words: string | undefined, thing: Thing | undefined): boolean {
  const phrase = ` ${nounPhrase(words ?? "")}`;
  const kind = thing?.kind.toLowerCase() ?? "table";
  const noun = [kind, plural(kind), ...(SYNONYMS.get(kind) ?? [])].find((each) =>
    phrase.endsWith(` ${each}`),
  );
  if (noun === undefined) return false;
  const colors = phrase
    .slice(0, -noun.length)
    .split(" ")
    .map((word) => COLOR_ALIASES.get(word) ?? word)
    .filter((word) => Object.hasOwn(COLORS, word));
  return !thing || colors.length === 0 || colors.includes(thing.color);
}
