// Calls the module of a user's own goal, and checks what it returns.
import { inspect, isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../../../sim/errors.ts";
import type { Vec3 } from "../../../sim/pose.ts";
import type { WorldView } from "../../places.ts";
import type { SceneObject } from "../../scene.ts";
import type { CustomGoal } from "../verbs/custom.ts";
import { type GoalInput, goalInput } from "./input.ts";
import { goalModule, moduleError } from "./modules.ts";

/** A boolean has no measure, so it stands for a margin of 0 or -1. */
const margin = z.union([z.number(), z.boolean().transform((holds) => (holds ? 0 : -1))]);

const ANSWERS = {
  check: z.union([
    margin.transform((value) => ({ margin: value, memory: undefined })),
    z.strictObject({ margin, memory: z.json().optional() }),
  ]),
  spot: z.tuple([z.number(), z.number()]),
};
const EXPECTED = {
  check: "true or false, a finite margin, or { margin, memory } with plain data as memory, and not a promise",
  spot: "[x, y] in metres",
};

function ask<Answer>(
  { module }: CustomGoal,
  name: keyof typeof ANSWERS,
  schema: z.ZodType<Answer>,
  input: () => GoalInput,
): Answer {
  const { path, fresh, [name]: call } = goalModule(module.hash);
  let answer: unknown;
  let again: unknown;
  try {
    answer = call?.(input());
    if (!(answer instanceof Promise)) again = fresh()[name]?.(input());
  } catch (thrown) {
    throw moduleError(path, `${name} threw`, thrown);
  }
  const parsed = schema.safeParse(answer);
  // One copy serves many episodes, so what it remembered of one would decide the next.
  if (parsed.success && !isDeepStrictEqual(answer, again))
    throw new InputError(
      `${path}: ${name} gave two answers to the same state, so it keeps something in a variable of its own, or uses a clock or random numbers. To remember the past, return { margin, memory }`,
    );
  if (parsed.success) return parsed.data;
  // An unhandled rejection would end the process.
  if (answer instanceof Promise) answer.catch(() => {});
  const shown =
    answer instanceof Promise ? "a promise" : inspect(answer, { breakLength: Infinity }).slice(0, 100);
  throw new InputError(`${path}: ${name} returned ${shown}. It should return ${EXPECTED[name]}`);
}

export const customCheck = (
  world: WorldView,
  objects: readonly SceneObject[],
  goal: CustomGoal,
  object: SceneObject,
  memory: unknown,
): { margin: number; memory?: unknown } =>
  ask(goal, "check", ANSWERS.check, () =>
    goalInput(world, objects, object, { options: goal.module.options, memory }),
  );

export const hasSpot = ({ module }: CustomGoal): boolean => goalModule(module.hash).spot !== undefined;

/** Where on the table `scripted` is to put the object. Nothing, if the module does not say. */
export function customSpot(
  world: WorldView,
  objects: readonly SceneObject[],
  goal: CustomGoal,
  object: SceneObject,
): Vec3 | undefined {
  if (!hasSpot(goal)) return undefined;
  const input = (): GoalInput => goalInput(world, objects, object, { options: goal.module.options });
  return [...ask(goal, "spot", ANSWERS.spot, input), 0];
}
