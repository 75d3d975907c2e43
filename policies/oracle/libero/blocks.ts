// Collision tests between oriented boxes, which is what the colliders of an imported scene are.
import {
  AXES,
  add,
  compose,
  cross,
  dot,
  type Pose,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../../../sim/pose.ts";
import { type Solid, sizeOf } from "../../../sim/shapes.ts";

/** A box in the world. `bounds` is the half size of the box around it that lies along the world's axes. */
export interface Block {
  centre: Vec3;
  axes: Vec3[];
  half: number[];
  bounds: number[];
}

/** Edges whose cross product is this short, squared, are parallel. */
const PARALLEL = 1e-8;

export const radiusAlong = ({ axes, half }: Pick<Block, "axes" | "half">, direction: Vec3): number =>
  half[0] * Math.abs(dot(axes[0], direction)) +
  half[1] * Math.abs(dot(axes[1], direction)) +
  half[2] * Math.abs(dot(axes[2], direction));

export const topOf = ({ centre, bounds }: Block): number => centre[2] + bounds[2];
export const bottomOf = ({ centre, bounds }: Block): number => centre[2] - bounds[2];

/** Each is grown by `margin` on all sides. A round solid becomes the box around it. */
export function blocksOf(solids: readonly Solid[], frame: Pose, margin = 0): Block[] {
  return solids.map(({ shape, pose }) => {
    const { position, orientation } = compose(frame, pose);
    const axes = AXES.map((axis) => rotate(orientation, axis));
    const half = (shape.type === "box" ? shape.size : sizeOf(shape)).map((side) => side / 2 + margin);
    return { centre: position, axes, half, bounds: AXES.map((axis) => radiusAlong({ axes, half }, axis)) };
  });
}

/** The separating axis test for a moving box: the least distance in [0, `range`] along `direction` at which it overlaps the other. */
function meeting(moving: Block, fixed: Block, direction: Vec3, range: number): number {
  const offset = subtract(fixed.centre, moving.centre);
  let [enter, exit] = [0, range];
  for (let i = 0; i < 15 && enter <= exit; i++) {
    const axis =
      i < 6
        ? (i < 3 ? fixed : moving).axes[i % 3]
        : cross(moving.axes[i % 3], fixed.axes[Math.floor(i / 3) - 2]);
    if (dot(axis, axis) < PARALLEL) continue;
    const radius = radiusAlong(moving, axis) + radiusAlong(fixed, axis);
    const [gap, speed] = [dot(offset, axis), dot(direction, axis)];
    if (speed === 0) {
      if (Math.abs(gap) > radius) return Infinity;
      continue;
    }
    enter = Math.max(enter, gap / speed - radius / Math.abs(speed));
    exit = Math.min(exit, gap / speed + radius / Math.abs(speed));
  }
  return enter <= exit ? enter : Infinity;
}

/** How far blocks can move along a unit vector before they meet others: 0 if they overlap now, and Infinity if not within `range`. */
export function freeDistance(
  moving: readonly Block[],
  fixed: readonly Block[],
  direction: Vec3,
  range: number,
): number {
  const halfway = scale(direction, range / 2);
  /** Those whose bounds meet the bounds of all that a block passes through. */
  const nearWay = (block: Block, others: readonly Block[]): Block[] => {
    const [x, y, z] = add(block.centre, halfway);
    const [wide, deep, high] = block.bounds.map((bound, i) => bound + Math.abs(halfway[i]));
    return others.filter(
      ({ centre, bounds }) =>
        Math.abs(centre[0] - x) <= wide + bounds[0] &&
        Math.abs(centre[1] - y) <= deep + bounds[1] &&
        Math.abs(centre[2] - z) <= high + bounds[2],
    );
  };
  const near = moving.length > 1 && fixed.length > 1 ? nearWay(enclosing(moving), fixed) : fixed;
  let least = Infinity;
  for (const block of moving) {
    for (const other of nearWay(block, near)) {
      // They cannot meet before one has drawn level with the other.
      const soonest =
        dot(subtract(other.centre, block.centre), direction) -
        radiusAlong(block, direction) -
        radiusAlong(other, direction);
      if (soonest >= least) continue;
      least = Math.min(least, meeting(block, other, direction, Math.min(range, least)));
      if (least === 0) return 0;
    }
  }
  return least;
}

/** The one block along the world's axes that encloses them all. */
export function enclosing(blocks: readonly Block[]): Block {
  const [least, most] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  for (const { centre, bounds } of blocks) {
    for (let axis = 0; axis < 3; axis++) {
      least[axis] = Math.min(least[axis], centre[axis] - bounds[axis]);
      most[axis] = Math.max(most[axis], centre[axis] + bounds[axis]);
    }
  }
  const [x, y, z] = most.map((end, axis) => (end + least[axis]) / 2);
  const half = most.map((end, axis) => (end - least[axis]) / 2);
  return { centre: [x, y, z], axes: [...AXES], half, bounds: half };
}
