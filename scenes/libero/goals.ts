// The goals of an imported scene under LIBERO's rule, and under the strict one that stands beside it.
import { InfrastructureError } from "../../sim/errors.ts";
import { OPEN } from "../../sim/robot/action-spaces.ts";
import type { World } from "../../sim/world.ts";
import { restExcess } from "../goals/clauses.ts";
import type { GoalState } from "../goals/tracker.ts";
import type { Scene } from "../scene.ts";
import { checkPredicate, type Predicate } from "./predicates.ts";

/** How long the gripper opens and the arm holds still, before the strict rule looks. */
const RELEASE_SECONDS = 1;

const predicatesOf = ({ goals }: Scene): Predicate[] => goals.flatMap(({ predicate }) => predicate ?? []);

/** A goal is achieved at just those steps at which its predicate is true. */
export function predicateState(scene: Scene, world: World): GoalState {
  const verdicts = predicatesOf(scene).map((predicate) => {
    const { reason, margin } = checkPredicate(world, predicate);
    return { holds: reason === "ok", achieved: reason === "ok", reason, margin };
  });
  const statuses = verdicts.map(({ holds, reason, margin }, i) => {
    const latch = { value: holds, streak: 0 };
    return [{ reason, margin, object: scene.goals[i].objects[0], holds: latch, present: latch }];
  });
  return { statuses, verdicts, orderBroken: false, excludedInPlace: [], handled: [] };
}

/** Whether every predicate is true, with its objects at rest, once the hand has let go. It leaves `world` as it is. */
export function holdsAfterRelease(scene: Scene, world: World): boolean {
  const released = world.fork();
  try {
    for (let step = 0; step < RELEASE_SECONDS * world.controlHz; step++) {
      // An `ee_delta` of zero would not do: robosuite's controller would finish the last turn that it was asked for.
      const { position, orientation } = released.state.robot.hand;
      released.step("ee_pose", [...position, ...orientation, OPEN]);
    }
    return predicatesOf(scene).every(
      (predicate) =>
        checkPredicate(released, predicate).reason === "ok" &&
        predicate.bodies.every((body) => restExcess(released.velocity(body)) <= 1),
    );
  } catch (thrown) {
    // The simulation became unstable, so nothing is at rest. The episode is over, and keeps its success under LIBERO's rule.
    if (thrown instanceof InfrastructureError) return false;
    throw thrown;
  } finally {
    released.free();
  }
}
