// Runs can be compared only if the same rules judged them. This tells one set of rules from another by what they do:
// it hashes their verdicts on synthetic episodes, in which no physics, catalogue or task has a part.
import { createHash } from "node:crypto";
import type { WorldState } from "../../sim/spec.ts";
import { SECONDS_BEFORE_UNDOING } from "../perturbations/disturbance.ts";
import { physicalChecker } from "./clauses.ts";
import { type GoalSnapshot, shouldContinue } from "./ending.ts";
import { syntheticEpisodes } from "./synthetic-episodes.ts";
import { SyntheticWorld } from "./synthetic-world.ts";
import { GoalTracker, isSuccess } from "./tracker.ts";

const CONTROL_HZ = 20;
/** The end of an episode is asked about at every so many steps. */
const ENDING_EVERY = 4;
const LONGEST_WAIT = 1024;
/** Coarse enough that the order of a sum does not matter. */
const MARGIN_DIGITS = 5;

/** How many steps after its last goal an episode would continue in this state, found by bisection. */
function longestWait(snapshot: GoalSnapshot, past: readonly WorldState[]): number {
  let [goesOn, ends] = [0, LONGEST_WAIT];
  while (ends - goesOn > 1) {
    const wait = (goesOn + ends) >> 1;
    if (shouldContinue(snapshot, past, wait)) goesOn = wait;
    else ends = wait;
  }
  return goesOn;
}

export function rulesFingerprint(): string {
  const hash = createHash("sha256").update(`${SECONDS_BEFORE_UNDOING}`);
  for (const episode of syntheticEpisodes()) {
    const { scene, steps } = episode;
    const world = new SyntheticWorld(episode, CONTROL_HZ);
    const checker = physicalChecker(world, scene.objects);
    const tracker = new GoalTracker(scene, CONTROL_HZ);
    const past: WorldState[] = [];
    let state = tracker.update(checker);
    for (let step = 0; step < steps; step++) {
      past.push(world.state);
      world.step();
      state = tracker.update(checker, state);
      // Most goals here are unmet, which alone keeps an episode going. Every other time, the hand is left to decide.
      const met = state.verdicts.map((verdict) => ({ ...verdict, reason: "ok" as const }));
      const goals = step % (2 * ENDING_EVERY) === 0 ? state : { ...state, verdicts: met };
      const snapshot = { scene, world, tracker, goals };
      const verdicts = state.verdicts.map(({ holds, achieved, reason, margin }) => [
        holds,
        achieved,
        reason,
        margin.toFixed(MARGIN_DIGITS),
      ]);
      const goesOn = step % ENDING_EVERY === 0 && longestWait(snapshot, past);
      hash.update(
        JSON.stringify([verdicts, state.excludedInPlace, state.orderBroken, isSuccess(state), goesOn]),
      );
    }
  }
  return hash.digest("hex");
}
