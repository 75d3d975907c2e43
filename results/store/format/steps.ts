// An episode's steps, to and from their JSON. They go a few at a time, as the text of 50,000 is 50 MB, and each copy of them more.
import type { Step } from "../../../policies/rollout.ts";
import { sharingUnmoved } from "../../../sim/pose.ts";
import { FROM_STORED, renameKeys, stepsToStore } from "./projection.ts";
import { storedSteps } from "./record.ts";

const STEPS_AT_ONCE = 100;
const BYTES_AT_ONCE = 100_000;
// None of these can stand within a string, whose quotes are escaped.
const [LIST_START, BETWEEN_STEPS, LIST_END] = [',"steps":[{"robot":{', ',{"robot":{', '],"success":'];

/** The JSON of the stored steps, in pieces. */
export function* stepsJson(steps: readonly object[]): Generator<string> {
  yield "[";
  for (let from = 0; from < steps.length; from += STEPS_AT_ONCE) {
    const some = storedSteps.parse(stepsToStore(steps.slice(from, from + STEPS_AT_ONCE)));
    yield (from > 0 ? "," : "") + JSON.stringify(some).slice(1, -1);
  }
  yield "]";
}

function* listsIn(json: Buffer): Generator<unknown> {
  for (let from = 0; from < json.length; ) {
    const next = json.indexOf(BETWEEN_STEPS, from + BYTES_AT_ONCE);
    const to = next < 0 ? json.length : next;
    yield JSON.parse(`[${json.toString("utf8", from, to)}]`);
    from = to + 1;
  }
}

/** A record's JSON with its steps taken out, and lists of those. If another program has written it otherwise, they stay in. */
export function withoutSteps(json: Buffer): { rest: string; lists?: Iterable<unknown> } {
  const key = json.indexOf(LIST_START);
  const [start, end] = [key + LIST_START.indexOf("{"), json.indexOf(LIST_END, key)];
  if (key < 0 || end < 0) return { rest: json.toString() };
  return {
    rest: json.toString("utf8", 0, start) + json.toString("utf8", end),
    lists: listsIn(json.subarray(start, end)),
  };
}

/** Undefined if one of the lists is not of stored steps. */
export function stepsFrom(lists: Iterable<unknown>): Step[] | undefined {
  const steps: Step[] = [];
  for (const list of lists) {
    const { data } = storedSteps.safeParse(list);
    if (!data) return undefined;
    for (const step of data) {
      const bodies = sharingUnmoved(step.bodies, steps.at(-1)?.bodies);
      steps.push(renameKeys({ ...step, bodies }, FROM_STORED) as Step);
    }
  }
  return steps;
}
