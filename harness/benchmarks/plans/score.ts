// The offline task of grounded plans.

import { z } from "zod";
import type { Box } from "../../../policies/parts.ts";
import type { BoxedStep } from "../../../policies/vlm/questions.ts";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { oneOf, strictObject } from "../../../scenes/task/yaml-file.ts";
import { InputError } from "../../../sim/errors.ts";
import { IMPLICIT } from "../datasets/columns.ts";
import { type Key, unpackKey } from "../datasets/keys.ts";
import type { Labels } from "../datasets/reader.ts";
import type { Scorer } from "../score/kinds.ts";
import { type GroundedAction, VERBS } from "./grounded.ts";
import { judgePlan } from "./judge.ts";
import { isMoveVerb, plainVerb } from "./moves.ts";

const MAX_ACTIONS = 200;

const number = z.number();
const actionsSchema = z
  .array(
    strictObject({
      verb: oneOf("verb", VERBS),
      /** A row's own actions have this name. Only the box is judged. */
      object: z.string().nullish(),
      box: z
        .tuple([number, number, number, number])
        .transform(([x, y, u, v]): Box => [Math.min(x, u), Math.min(y, v), Math.max(x, u), Math.max(y, v)]),
    }).transform(({ verb, box }) => ({ verb, box })),
  )
  .max(MAX_ACTIONS);

export const scaled = (actions: readonly GroundedAction[], by: number): GroundedAction[] =>
  actions.map(({ verb, box: [left, top, right, bottom] }) => ({
    verb,
    box: [by * left, by * top, by * right, by * bottom],
  }));

/** A step that lacks a box, or has a verb that LADDER's plans lack, gives no action. */
export const actionsOf = (steps: readonly BoxedStep[]): GroundedAction[] =>
  steps.flatMap(({ subgoal, object, destination }): GroundedAction[] => {
    const verb = plainVerb(subgoal.verb);
    if (!object || !isMoveVerb(verb)) return [];
    if (verb !== "put") return [{ verb, box: object }];
    return destination
      ? [
          { verb: "grasp", box: object },
          { verb: "place", box: destination },
        ]
      : [];
  });

export function planKeyOf({ id, key }: Pick<Labels, "id" | "key">): Key & { kind: "grounded-plans" } {
  const unpacked = unpackKey(key);
  if (unpacked.kind !== "grounded-plans") throw new InputError(`the row "${id}" is no grounded plan`);
  return unpacked;
}

export const answerOf = (row: Labels, steps: readonly BoxedStep[]): GroundedAction[] =>
  scaled(actionsOf(steps), planKeyOf(row).side / REFERENCE_SIDE);

/** Answers are in pixels of the row's picture, as its own `actions` are. */
export const groundedPlans: Scorer<GroundedAction[]> = {
  config: "grounded_plans",
  columns: ["instruction", "length_bin", "key"],
  rates: ["taskSuccess", "actionRecall"],
  variants: (row) => [
    row,
    ...(row.implicit_instruction
      ? [{ ...row, id: row.id + IMPLICIT, instruction: row.implicit_instruction }]
      : []),
  ],
  groups({ id, length_bin: bin }) {
    const style = id.endsWith(IMPLICIT) ? "implicit" : "explicit";
    return [`${bin} actions`, style, `${style}, ${bin} actions`];
  },
  schema: actionsSchema,
  doubt(row, answer) {
    const { side } = planKeyOf(row);
    // A box that only juts out of the picture is no sign of other units.
    const isOff = ({ box: [left, top, right, bottom] }: GroundedAction): boolean =>
      Math.max(left + right, top + bottom) / 2 > side || Math.max(right, bottom) <= 1;
    return answer.some(isOff)
      ? `have a box that does not seem to be in pixels of the picture, from 0 to ${side}`
      : undefined;
  },
  async ask(parts, row, [observation]) {
    const steps = await parts.groundedPlan?.(observation);
    return steps && answerOf(row, steps);
  },
  judge(row, answer = []) {
    const key = planKeyOf(row);
    const { success, recalled } = judgePlan(key, scaled(answer, REFERENCE_SIDE / key.side));
    return { taskSuccess: [Number(success), 1], actionRecall: [recalled, key.reference.length] };
  },
  baseline: { name: "no action", answer: () => [] },
  reference(row) {
    const { reference, side } = planKeyOf(row);
    return scaled(reference, side / REFERENCE_SIDE);
  },
};
