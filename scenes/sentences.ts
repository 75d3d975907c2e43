// Goals are data, and their sentences are rendered from them.
import { isInOrOn, labelOf, type Relation, type SceneObject, type Target } from "./scene.ts";

/** Each reads "put X in/on Y" or "move X to Y", the forms that LADDER's scorer knows. */
const PHRASES: Record<Relation, string> = {
  in: "in",
  on: "on",
  left_of: "to the left of",
  right_of: "to the right of",
  behind: "to the space behind",
  in_front_of: "to the space in front of",
  next_to: "to the space next to",
};

export const indefinite = (label: string): string => `${/^[aeiou]/.test(label) ? "an" : "a"} ${label}`;

/** A user's kind can have its colour in its name already. */
export const withColor = (color: string, kind: string): string =>
  kind.split(" ").includes(color) ? kind : `${color} ${kind}`;

export const plural = (label: string): string =>
  label.replace(/(die|[^aeiou]y|x|ch|sh|s|ato)?$/, (end) =>
    end === "die" ? "dice" : end.endsWith("y") ? `${end[0]}ies` : `${end}${end ? "es" : "s"}`,
  );

/** "the red cube", or for any one of several, "a red cube". */
export function oneOfGroup(group: readonly number[], objects: readonly Pick<SceneObject, "label">[]): string {
  const { label } = objects[group[0]];
  return group.length === 1 ? `the ${label}` : indefinite(label);
}

/** `subject` has its article: "the red cube". */
export function putSentence(
  subject: string,
  { relation, destination, part }: Target,
  objects: readonly Pick<SceneObject, "label">[],
): string {
  const verb = isInOrOn(relation) ? "put" : "move";
  return `${verb} ${subject} ${PHRASES[relation]} ${part ? `${part} of ` : ""}the ${labelOf(objects, destination)}`;
}

export function pushSentence(
  subject: string,
  target: Target,
  objects: readonly Pick<SceneObject, "label">[],
): string {
  const { relation, destination, part } = target;
  const phrase = isInOrOn(relation) ? `${relation}to` : PHRASES[relation].replace("to the space ", "");
  return `push ${subject} ${phrase} ${part ? `${part} of ` : ""}the ${labelOf(objects, destination)}`;
}
