// Slides a flat object that the fingers cannot span, such as a plate, across the table with the fingertips pressed onto it.
import { add, at, length, limit, pointingDown, scale, subtract, UP, type Vec3 } from "../../../sim/pose.ts";
import { CLOSE } from "../../../sim/robot/action-spaces.ts";
import type { World } from "../../../sim/world.ts";
import type { Move } from "../hand-controller.ts";
import { blocksOf, bottomOf, enclosing, freeDistance } from "./blocks.ts";
import { bodyBlocks, DOWN, handSolids, tableHeight } from "./clearance.ts";
import type { Site } from "./sites.ts";
import { straightTo, travelTo } from "./travel.ts";

const FLAT = 0.03;
/** Heights that differ by less than this are level with each other. */
const LEVEL = 0.004;
/** The fingertips press this share of the object's radius ahead of its middle, so that it trails and does not spin. */
const AHEAD = 0.45;
/** The hand aims this far into the object, and this far along. */
const PRESS = 0.008;
const LEAD = 0.03;
/** The fingertips count as on the object within this height of it. */
const ON = 0.005;
const THERE = 0.008;

export function canSlide(world: World, body: number, { spot }: Site): boolean {
  const whole = enclosing(bodyBlocks(world, body));
  const [x, y, z] = whole.half;
  const isOnTable = [bottomOf(whole), spot[2]].every(
    (height) => Math.abs(height - tableHeight(world.spec)) < LEVEL,
  );
  return isOnTable && 2 * z < FLAT && 2 * Math.min(x, y) > world.spec.robot.gripper.maxOpening;
}

/** Nothing, once the object is at the site. */
export function slide(world: World, body: number, { spot }: Site): Move | undefined {
  const [{ robot, bodies }, blocks] = [world.state, bodyBlocks(world, body)];
  const [x, y] = subtract(spot, bodies[body].position);
  const way: Vec3 = [x, y, 0];
  if (length(way) < THERE) return undefined;
  const { centre, half } = enclosing(blocks);
  const radius = Math.min(half[0], half[1]);
  const over = at(
    add(centre, add(scale(way, (AHEAD * radius) / length(way)), [0, 0, FLAT])),
    pointingDown(0),
  );
  const gap = Math.min(2 * FLAT, freeDistance(blocksOf(handSolids(0), over), blocks, DOWN, 2 * FLAT));
  const touch = at(add(over.position, scale(DOWN, gap)), over.orientation);
  const [offX, offY] = subtract(robot.hand.position, centre);
  const isOn = Math.hypot(offX, offY) < radius && robot.hand.position[2] < touch.position[2] + 2 * ON;
  if (!isOn) return travelTo(world, touch, UP, CLOSE, { slack: ON });
  const [handX, handY] = robot.hand.position;
  const along = world.isTouchedByFinger(body) ? limit(way, LEAD) : scale(way, 0);
  return straightTo(
    robot.hand,
    at(add([handX, handY, touch.position[2] - PRESS], along), touch.orientation),
    CLOSE,
  );
}
