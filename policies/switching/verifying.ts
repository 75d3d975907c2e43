// The rules that ask a verifier, on LADDER's schedule: after each release and at least every 45 steps, but never mid-carry.
import { endsInHand, verbOf } from "../../scenes/goals/verbs/index.ts";
import type { Marks, Subgoal, Switching, Verifier } from "../parts.ts";
import { afterRelease, orAfterTouch, SETTLE_STEPS } from "./cues.ts";
import { movesElsewhere, track } from "./tracking.ts";

export const CHECK_STEPS = 45;

interface VerifyingOptions {
  /** Also asks about subgoals that have not begun. */
  looksAhead: boolean;
  negativesToRevoke: number;
}

export const VERIFYING: VerifyingOptions = { looksAhead: false, negativesToRevoke: 2 };
export const TRACKING: VerifyingOptions = { looksAhead: true, negativesToRevoke: 1 };

/** A subgoal can no longer be verified once a later one has moved its object or closed its container. */
const superseded = (step: Subgoal, later: Subgoal): boolean =>
  movesElsewhere(step, later) || (verbOf(later).shuts === true && later.object === step.destination);

export function verifyingSwitching(verifier: Verifier, options: VerifyingOptions): Switching {
  const { looksAhead, negativesToRevoke } = options;
  const isCued = orAfterTouch(afterRelease());
  /** For each subgoal that counts as done, how many negative answers in a row it has had since. */
  const done = new Map<number, number>();
  const marks: (Marks | undefined)[] = [];
  let furthest = 0;
  let checkedAt = 0;
  let heldAt = 0;
  return {
    async decide({ observation, plan, index, marks: shown }) {
      const { step, robot } = observation;
      marks[index] = shown;
      furthest = Math.max(furthest, index);
      if (robot.grasping) heldAt = step;
      // A check that fell due during a carry waits for the fingers to clear, as the one after a release does.
      const due = step - checkedAt >= CHECK_STEPS && step - heldAt > SETTLE_STEPS;
      if (!(isCued(robot, plan[index]) || due) || robot.grasping) return { index };
      checkedAt = step;

      // A lift is over once the next step has begun.
      const open = [...plan.keys()].filter((i) => i >= furthest || !endsInHand(plan[i]));
      const asked = open.filter((i) =>
        i > furthest
          ? looksAhead
          : i === index || !plan.slice(i + 1, furthest + 1).some((later) => superseded(plan[i], later)),
      );
      const states = await track(verifier, observation, plan, asked, marks);
      asked.forEach((i, n) => {
        const negatives = (done.get(i) ?? Infinity) + 1;
        if (states[n]) done.set(i, 0);
        else if (states[n] === false && negatives >= negativesToRevoke) done.delete(i);
        else if (states[n] === false) done.set(i, negatives);
      });
      const next = open.find((i) => !done.has(i)) ?? plan.length;
      return { index: next, redraw: states[asked.indexOf(next)] === false };
    },
  };
}
