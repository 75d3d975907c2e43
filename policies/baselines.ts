import { between, type Random } from "../scenes/random.ts";
import type { Policy } from "./parts.ts";

/** Stands still. It shows that no task solves itself. */
export const idlePolicy = (): Policy => ({ actionSpace: "ee_delta", act: () => [[0, 0, 0, 0, 0, 0, 0]] });

const RANDOM_SHIFT = 0.02;
const RANDOM_TURN = 0.1;
/** Each random action is repeated this often, or the hand would only jitter in place. */
const RANDOM_HOLD_STEPS = 4;

export function randomPolicy(random: Random): Policy {
  const bounds = [RANDOM_SHIFT, RANDOM_SHIFT, RANDOM_SHIFT, RANDOM_TURN, RANDOM_TURN, RANDOM_TURN, 1];
  return {
    actionSpace: "ee_delta",
    act: () => Array(RANDOM_HOLD_STEPS).fill(bounds.map((bound) => between(random, -bound, bound))),
  };
}
