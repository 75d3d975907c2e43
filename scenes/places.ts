// Where a destination is, and what lies in or on it.
import type { World } from "../sim/physics/world.ts";
import { AXES, aboutZ, add, at, type Pose, rotate, scale, UP } from "../sim/pose.ts";
import { extent } from "../sim/shapes.ts";
import { TABLE, type WorldSpec } from "../sim/spec.ts";
import { rectangle } from "./outline.ts";
import type { Destination, Region, Relation, Thing } from "./scene.ts";

/** The region that counts as in or on a destination, as it now stands. */
export interface Place {
  body: number;
  frame: Pose;
  region: Region;
  /** Whether a thing must rest on the body itself, not on something that does. */
  direct: boolean;
}

/** Whatever rests directly on a top face is over it, however tall it is. */
const UNBOUNDED = 10;
const LEVEL = 0.9;

/** Whichever face of a body is now on top, in a level frame. */
function topFace(thing: Thing, spec: WorldSpec, pose: Pose): Place {
  const { solids } = spec.bodies[thing.base];
  const axes = AXES.map((axis) => rotate(pose.orientation, axis));
  const [x, y] = axes.find((axis) => Math.abs(axis[2]) < Math.SQRT1_2) ?? axes[0];
  const heading = aboutZ(Math.atan2(y, x));
  const spans = [AXES[0], AXES[1]].map((axis) => {
    const direction = rotate(heading, axis);
    const [least, most] = extent(solids, pose, direction);
    return { size: most - least, middle: scale(direction, (least + most) / 2) };
  });
  const upright = Math.abs(axes[2][2]) > LEVEL;
  const outline =
    upright && thing.outline.type === "circle" ? thing.outline : rectangle(spans[0].size, spans[1].size);
  return {
    body: thing.base,
    frame: at(add(spans[0].middle, spans[1].middle), heading),
    region: { outline, floor: extent(solids, pose, UP)[1], top: UNBOUNDED, flare: 0 },
    direct: true,
  };
}

export function placeOf(
  things: readonly Thing[],
  spec: WorldSpec,
  poses: readonly Pose[],
  relation: Relation,
  destination: Destination,
): Place {
  if (destination === "table") {
    const { x, y } = spec.table;
    const region = { outline: rectangle(x[1] - x[0], y[1] - y[0]), floor: 0, top: UNBOUNDED, flare: 0 };
    return { body: TABLE, frame: at([(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, 0]), region, direct: true };
  }
  const thing = things[destination];
  const region = relation === "in" ? thing.inside : thing.surface;
  if (!region) return topFace(thing, spec, poses[thing.base]);
  return { body: thing.body, frame: poses[thing.body], region, direct: false };
}

/** Whether `carrier` bears the weight of `body`, directly or through others that are not `barred`. */
export function carries(
  world: World,
  carrier: number,
  body: number,
  barred: readonly number[] = [],
): boolean {
  const reached = new Set([body]);
  for (const above of reached) {
    for (const below of world.supports(above)) {
      if (below === carrier) return true;
      if (below !== TABLE && !barred.includes(below)) reached.add(below);
    }
  }
  return false;
}

/** The body that both fingers squeeze, if any. */
export function graspedBody(world: World): number | undefined {
  if (!world.state.robot.grasping) return undefined;
  const [left, right] = world.fingerContacts();
  return left.find((body) => body !== TABLE && right.includes(body));
}
