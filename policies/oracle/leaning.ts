// Leans the hand where an upright one would bring the arm's links against something, such as an open lid.
import { type HandTarget, lowestHeight, openHand, orientationOf } from "../../scenes/grasp.ts";
import {
  at,
  fromRotationVector,
  length,
  multiply,
  NO_ROTATION,
  type Quat,
  subtract,
} from "../../sim/pose.ts";
import { inverseKinematics } from "../../sim/robot/kinematics.ts";
import type { World } from "../../sim/world.ts";

/** Radians about the axis along which the fingers close, so that they stay flat on what they hold. */
const LEANS = [1, 2, 3, 4, 5, 6, 7].flatMap((n) => [0.08 * n, -0.08 * n]);
/** Metres that a lean should leave around the links, tried in turn. */
const MARGINS = [0.008, 0];
/** A choice stands until its target has moved this many metres, or turned this many radians. */
const [SAME_PLACE, SAME_YAW] = [0.015, 0.2];

function isArmClear(world: World, target: HandTarget, held: number, margin: number): boolean {
  const pose = at(target.position, orientationOf(target));
  const joints = inverseKinematics(world.spec.robot, pose, world.state.robot.joints);
  return world.armOverlaps(joints, margin).every((body) => body === held);
}

export class Leaning {
  readonly #world: World;
  #chosen: { upright: HandTarget; tilt?: Quat } | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  /** `upright` itself if the arm is clear there, or if no lean helps. `withTilt` plans the same move for a tilted hand. */
  clear<Target extends HandTarget>(upright: Target, body: number, withTilt: (tilt: Quat) => Target): Target {
    const last = this.#chosen?.upright;
    if (
      !last ||
      length(subtract(last.position, upright.position)) > SAME_PLACE ||
      Math.abs(last.yaw - upright.yaw) > SAME_YAW
    )
      this.#chosen = { upright, tilt: this.#choose(upright, body, withTilt) };
    return this.#chosen?.tilt ? withTilt(this.#chosen.tilt) : upright;
  }

  /** The same grasp, leaning if it has to. The hand then stops higher, where its palm needs that. */
  grasp<Target extends HandTarget>(upright: Target, body: number): Target {
    return this.clear(upright, body, (tilt) => {
      const [[x, y, z], hand] = [upright.position, openHand(this.#world.spec.robot.gripper, 0)];
      const lowest = lowestHeight(this.#world, hand, { ...upright, tilt }, [body]);
      return { ...upright, tilt, position: [x, y, Math.max(z, lowest)] };
    });
  }

  #choose(upright: HandTarget, body: number, withTilt: (tilt: Quat) => HandTarget): Quat | undefined {
    if (isArmClear(this.#world, upright, body, 0)) return undefined;
    const tilts = LEANS.map((lean) =>
      multiply(upright.tilt ?? NO_ROTATION, fromRotationVector([0, lean, 0])),
    );
    for (const margin of MARGINS) {
      // A hand that leans the wrong way is clear only because it stops far higher.
      const found = tilts.find((tilt) => {
        const target = withTilt(tilt);
        const rise = target.position[2] - upright.position[2];
        return rise < SAME_PLACE && isArmClear(this.#world, target, body, margin);
      });
      if (found) return found;
    }
    return undefined;
  }
}
