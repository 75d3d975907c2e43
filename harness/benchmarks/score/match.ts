// Whether a step that a model gave is one of the subtasks of a dataset of ours.

import { colorsIn, nounsFor } from "../../../policies/names.ts";
import type { Subgoal } from "../../../policies/parts.ts";
import { nounPhrase, readSubgoal } from "../../../policies/subgoal-text.ts";
import { KIND_NAMES, KINDS } from "../../../scenes/catalogue/index.ts";
import { isMoveVerb, plainVerb } from "../plans/moves.ts";

const lastWord = (words = ""): string | undefined => words.split(" ").at(-1);

const placeIn = (words: string): string | undefined =>
  /row \d+ column \d+|\b(left|right|front|back)(?=most\b|\b)/.exec(words.replaceAll(",", ""))?.[0];

/** The kind must agree, and the side or cell. A colour can be left out only where no other label has that kind. */
function sameObject(said = "", truth = "", objects: readonly string[]): boolean {
  const label =
    objects
      .map((each) => each.toLowerCase())
      .filter((each) => ` ${truth}`.endsWith(` ${each}`))
      .sort((a, b) => b.length - a.length)
      .at(0) ?? truth;
  const [color] = label.includes(" ") ? colorsIn(label.split(" ")[0]) : [];
  const kind = color ? label.slice(label.indexOf(" ") + 1) : label;
  const phrase = ` ${nounPhrase(said)}`;
  const noun = nounsFor(kind, objects).find((each) => phrase.endsWith(` ${each}`));
  if (noun === undefined || (placeIn(truth) && placeIn(said) !== placeIn(truth))) return false;
  const colors = colorsIn(phrase.slice(0, -noun.length));
  if (colors.length > 0) return !color || colors.includes(color);
  return Boolean(placeIn(truth)) || objects.every((other) => other === label || !other.endsWith(` ${kind}`));
}

/** "On" a bowl and "in" a plate can each mean only one place, but a drawer has both. A plain "to" fits either. */
function sameRelation({ relation: said }: Subgoal, { relation: meant, destination = "" }: Subgoal): boolean {
  if (said === meant) return true;
  const hasBoth = KIND_NAMES.some((kind) => KINDS[kind].movingParts && lastWord(destination) === kind);
  const isInOrOn = (relation = "on"): boolean => relation === "in" || relation === "on";
  return isInOrOn(said) && isInOrOn(meant) && !(said && hasBoth);
}

/** `objects` are the scene's labels. */
export function sameStep(saidText: string, truthText: string, objects: readonly string[]): boolean {
  const [said, truth] = [saidText, truthText].map(readSubgoal);
  if (!said || !truth) return saidText.trim().toLowerCase() === truthText.trim().toLowerCase();
  if (said.verb !== truth.verb && said.verb !== plainVerb(truth.verb)) return false;
  return (
    sameObject(said.object, truth.object, objects) &&
    (truth.destination === undefined ||
      (sameObject(said.destination, truth.destination, objects) &&
        sameRelation(said, truth) &&
        said.part === truth.part))
  );
}

const amountIn = (text: string): string | undefined =>
  /\b(?:pour|scoop) (?:at least )?(\d+) /i.exec(text)?.[1];

/** A pour may leave out its number, but not give another. */
export const sameAmount = (said: string, truth: string): boolean =>
  [undefined, amountIn(truth)].includes(amountIn(said));

/** Whether two steps handle the same one of a scene's `objects`. */
export const sameObjectName = (said: string, truth: string, objects: readonly string[]): boolean =>
  sameObject(readSubgoal(said)?.object, readSubgoal(truth)?.object, objects);

/** A step that a task may need though no subtask names it: opening, closing, or setting aside one of the `objects`. */
export function prepares(text: string, objects: readonly string[]): boolean {
  const step = readSubgoal(text);
  if (!step || !isMoveVerb(step.verb)) return false;
  return (
    (step.destination ?? "table") === "table" &&
    objects.some((label) => sameObject(step.object, label.toLowerCase(), objects))
  );
}
