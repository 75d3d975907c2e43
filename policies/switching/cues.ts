// Events that the robot detects from its own state. A cue is called once every step, and is true when its event happens.
import { isByTouch } from "../../scenes/goals/verbs/index.ts";
import type { RobotState } from "../../sim/spec.ts";
import type { Subgoal } from "../parts.ts";

export type Cue = (robot: RobotState, subgoal: Subgoal) => boolean;

/** LADDER's wait after a release. By then the fingers are clear, and the picture shows the result. */
export const SETTLE_STEPS = 5;
/** More than the hand's jitter, and less than any lift. */
const RISE_METRES = 0.04;

function delayed(cue: Cue): Cue {
  const past: boolean[] = Array(SETTLE_STEPS).fill(false);
  return (robot, subgoal) => {
    past.push(cue(robot, subgoal));
    return past.shift() ?? false;
  };
}

/** The gripper was commanded open while it held an object. Opening after a missed grasp does not count. */
export function afterRelease(): Cue {
  let held = false;
  return delayed(({ grasping, gripper }) => {
    const released = held && gripper < 0;
    held = gripper > 0 && (held || grasping);
    return released;
  });
}

export function afterGripperChange(): Cue {
  let last: number | undefined;
  return delayed(({ gripper }) => {
    const changed = gripper !== (last ?? gripper);
    last = gripper;
    return changed;
  });
}

/** Once for each time that the hand has come down and gone up again. */
export function onRise(): Cue {
  let rising = true;
  let turn = -Infinity;
  return ({ hand }) => {
    const height = hand.position[2];
    turn = rising ? Math.max(turn, height) : Math.min(turn, height);
    if (Math.abs(height - turn) < RISE_METRES) return false;
    [rising, turn] = [!rising, height];
    return rising;
  };
}

/**
 * A push or a press can end with no change of the gripper, so during one the hand's rise is a cue too. It also rises
 * between the strokes of a push, so this suits only a rule that then looks at the scene.
 */
export function orAfterTouch(cue: Cue): Cue {
  const rose = delayed(onRise());
  return (robot, subgoal) => {
    const [isCued, hasRisen] = [cue(robot, subgoal), rose(robot, subgoal)];
    return isCued || (hasRisen && isByTouch(subgoal));
  };
}
