// Brings a handle to the tip of a free peg, threads it on, and lets go with the object almost as it will hang.

import { BEYOND_TIP, type Hanging, handOnPeg, planHanging, SHORT_OF_TIP } from "../../scenes/hanging.ts";
import type { Peg } from "../../scenes/pegs.ts";
import { length, limit, subtract } from "../../sim/pose.ts";
import { CLOSE } from "../../sim/robot/action-spaces.ts";
import type { World } from "../../sim/world.ts";
import { type HandController, type Move, TIGHT } from "./hand-controller.ts";
import { arrived, straightTo } from "./steering.ts";

/** The most that one step moves the hand along the peg. */
const THREADING_SHIFT = 0.007;

/** The moves that hang a held body on one of `pegs`. It gives none if the body has no handle, or no peg is free. */
export function threading(
  world: World,
  hand: HandController,
): (body: number, pegs: readonly Peg[]) => Move | undefined {
  let hanging: Hanging | undefined;
  let isThreading = false;
  return (body, pegs) => {
    const [now, pose] = [world.state.robot.hand, world.state.bodies[body]];
    hanging ??= planHanging(world, body, pegs, now);
    if (!hanging) return undefined;
    const approach = hand.approach(handOnPeg(now, pose, hanging, BEYOND_TIP), TIGHT);
    isThreading ||= arrived(now, approach);
    if (!isThreading) return hand.descend(approach, CLOSE, CLOSE);
    const target = handOnPeg(now, pose, hanging, -SHORT_OF_TIP);
    if (length(subtract(target.position, now.position)) < TIGHT) return hand.letGo();
    const { shift, turn } = straightTo(now, target);
    return { shift: limit(shift, THREADING_SHIFT), turn, gripper: CLOSE, target };
  };
}
