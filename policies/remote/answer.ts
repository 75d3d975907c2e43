// Finds the chunk of actions in a server's answer.
import { messageOf } from "../../sim/errors.ts";
import { type Numbers, readNumbers } from "./numbers.ts";
import { actionKeys, type Preset } from "./preset-schema.ts";

/** `check` says what is wrong with the numbers, if anything is. */
export function numbersAt(
  reply: Record<string, unknown>,
  key: string,
  check: (numbers: Numbers) => string | false,
): Numbers {
  try {
    if (!Object.hasOwn(reply, key))
      throw new Error(`it is missing. The keys are: ${Object.keys(reply).join(", ")}`);
    const numbers = readNumbers(reply[key]);
    const needed = check(numbers);
    if (needed) throw new Error(`its shape is [${numbers.shape.join(", ")}], but ${needed}`);
    return numbers;
  } catch (thrown) {
    throw new Error(`"${key}" in its answer: ${messageOf(thrown)}`);
  }
}

/** One action or several, in any number of batches of one. */
const isChunk = ({ shape, values }: Numbers): boolean =>
  shape.length > 0 && values.length > 0 && shape.slice(0, -2).every((side) => side === 1);
const stepsOf = ({ shape }: Numbers): number => shape.at(-2) ?? 1;

/** The parts under several keys are joined, step by step. Throws what is wrong. */
export function actionsIn(reply: Record<string, unknown>, { action }: Preset, width: number): Numbers {
  const keys = actionKeys(action);
  const needs = `the preset's ${action.space} needs`;
  if (keys.length === 1)
    return numbersAt(
      reply,
      keys[0],
      (found) =>
        !(isChunk(found) && found.shape.at(-1) === width) && `${needs} [${width}] or [steps, ${width}]`,
    );
  const parts = keys.map((key) =>
    numbersAt(reply, key, (found) => !isChunk(found) && "a part of an action is [width] or [steps, width]"),
  );
  const steps = stepsOf(parts[0]);
  const values = Array.from({ length: steps }, (_, step) =>
    parts.flatMap(({ values, shape }) => {
      const side = shape[shape.length - 1];
      return values.slice(step * side, (step + 1) * side);
    }),
  ).flat();
  if (parts.some((part) => stepsOf(part) !== steps) || values.length !== steps * width) {
    const found = parts.map(({ shape }, i) => `${keys[i]} [${shape.join(", ")}]`).join(", ");
    throw new Error(`its answer has ${found}, but ${needs} ${width} numbers for each step`);
  }
  return { values, shape: [steps, width], dtype: parts[0].dtype };
}
