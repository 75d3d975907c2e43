// An episode's steps, to and from their stored form. It takes them a few at a time, as a copy of all 50,000 can be 150 MB.
import type { Step } from "../../../policies/rollout.ts";
import { FROM_STORED, renameKeys, stepsToStore } from "./projection.ts";
import { storedSteps } from "./record.ts";

const STEPS_AT_ONCE = 100;

/** The JSON of the stored steps, in pieces. */
export function stepsJson(steps: readonly object[]): Buffer[] {
  const pieces = [Buffer.from("[")];
  for (let from = 0; from < steps.length; from += STEPS_AT_ONCE) {
    const some = storedSteps.parse(stepsToStore(steps.slice(from, from + STEPS_AT_ONCE)));
    pieces.push(Buffer.from((from > 0 ? "," : "") + JSON.stringify(some).slice(1, -1)));
  }
  return [...pieces, Buffer.from("]")];
}

/** Empties a list of stored steps, and gives them as they are in a record. Undefined if it is no such list. */
export function takeSteps(stored: unknown): Step[] | undefined {
  if (!Array.isArray(stored)) return undefined;
  const steps: Step[] = [];
  while (stored.length > 0) {
    const { data } = storedSteps.safeParse(stored.splice(0, STEPS_AT_ONCE));
    if (!data) return undefined;
    steps.push(...data.map((step) => renameKeys(step, FROM_STORED) as Step));
  }
  return steps;
}
