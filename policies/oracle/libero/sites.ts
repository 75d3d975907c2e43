// Where in an imported scene an object is to be set down.
import { halfSizeInWorld, type Zone, zonePose } from "../../../scenes/libero/predicates.ts";
import { type Goal, holderOf, type Relation, type Target } from "../../../scenes/scene.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import { AXES, aboutZ, add, at, dot, ORIGIN, rotate, UP, type Vec3 } from "../../../sim/pose.ts";
import { box } from "../../../sim/shapes.ts";
import { TABLE } from "../../../sim/spec.ts";
import type { World } from "../../../sim/world.ts";
import { type Block, blocksOf, enclosing, freeDistance, topOf } from "./blocks.ts";
import { bodyBlocks, DOWN, obstacles, tableHeight } from "./clearance.ts";

export interface Site {
  /** The best place for the object's origin, seen from above, at the height of the floor there. */
  spot: Vec3;
  /** The middle of the area in which the origin may be, and its half size along the world's x and y. */
  centre: Vec3;
  half: readonly [number, number];
  /** The heading of its edges. */
  yaw: number;
  /** Of a site under a roof: the level direction in which it is open. */
  mouth?: Vec3;
}

/** Within LIBERO's 3 cm from one origin to the other. */
const STACK_HALF = 0.02;
/** Objects that share a zone are spread over this share of it. */
const SPREAD = 0.6;
/** The floor is sought from this far over the middle of a zone, which can be sunk into it. A roof is sought from the second height over the floor. */
const OVER_ZONE = 0.015;
const OVER_FLOOR = 0.04;
/** From the middle of an object to a place beside it, as the main camera sees it. */
const BESIDE: Partial<Record<Relation, Vec3>> = {
  left_of: [0, -0.14, 0],
  right_of: [0, 0.14, 0],
  in_front_of: [0.14, 0, 0],
  behind: [-0.14, 0, 0],
};
const PROBE = [box([0.004, 0.004, 0.004], [0, 0, 0.002])];

/** The height of what is under a point. */
function floorUnder(blocks: readonly Block[], point: Vec3): number {
  const drop = freeDistance(blocksOf(PROBE, at(point)), blocks, DOWN, 1);
  return point[2] - (drop === Infinity ? 0 : drop);
}

/** A site that is just a point, on whatever is under it. */
export const siteAt = (spot: Vec3): Site => ({ spot, centre: spot, half: [STACK_HALF, STACK_HALF], yaw: 0 });

function siteOn(world: World, body: number): Site {
  const [blocks, [x, y]] = [bodyBlocks(world, body), world.state.bodies[body].position];
  return siteAt([x, y, floorUnder(blocks, [x, y, topOf(enclosing(blocks))])]);
}

/** The way out from a point that has a roof over it, along an edge with this heading or across it. */
function mouthOf(blocks: readonly Block[], point: Vec3, yaw: number): Vec3 | undefined {
  const isOpen = (direction: Vec3): boolean =>
    freeDistance(blocksOf(PROBE, at(point)), blocks, direction, 1) === Infinity;
  if (isOpen(UP)) return undefined;
  const ways = [0, 1, 2, 3].map((quarter) => rotate(aboutZ(yaw + (quarter * Math.PI) / 2), AXES[0]));
  // Of two open sides, the one that is toward the robot.
  return ways.filter(isOpen).sort((a, b) => dot(a, point) - dot(b, point))[0];
}

/** `share` runs from -1 to 1 along the zone's longer side. */
function siteIn(world: World, zone: Zone, share: number): Site {
  const frame = zonePose(zone, world.state.bodies);
  const [halfX, halfY] = halfSizeInWorld(zone, frame);
  const offset: Vec3 = halfX > 1.2 * halfY ? [share * halfX, 0, 0] : [0, share * halfY, 0];
  const [x, y, z] = add(frame.position, offset);
  const floor =
    zone.body === TABLE
      ? tableHeight(world.spec)
      : floorUnder(bodyBlocks(world, zone.body), [x, y, z + OVER_ZONE]);
  const [edge] = AXES.map((axis) => rotate(frame.orientation, axis)).sort(
    (a, b) => Math.abs(a[2]) - Math.abs(b[2]),
  );
  const yaw = Math.atan2(edge[1], edge[0]);
  const mouth =
    zone.body === TABLE ? undefined : mouthOf(bodyBlocks(world, zone.body), [x, y, floor + OVER_FLOOR], yaw);
  return { spot: [x, y, floor], centre: frame.position, half: [halfX, halfY], yaw, mouth };
}

const zoneOf = ({ predicate }: Goal): Zone | undefined =>
  predicate && "zone" in predicate ? predicate.zone : undefined;

/** The nearest point of the table to `point` with room for a body. */
function freeSiteNear(world: World, body: number, point: Vec3): Site {
  const { half } = enclosing(bodyBlocks(world, body));
  const footprint = [box([2 * half[0] + 0.04, 2 * half[1] + 0.04, 0.2], [0, 0, 0.105])];
  const [others, z] = [obstacles(world, [body]), tableHeight(world.spec)];
  const steps = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5].map((step) => 0.04 * step);
  const spots = steps
    .flatMap((x) => steps.map((y) => [x, y]))
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
    .map(([x, y]): Vec3 => [point[0] + x, point[1] + y, z]);
  return siteAt(
    spots.find((spot) => freeDistance(blocksOf(footprint, at(spot)), others, DOWN, 0) > 0) ?? spots[0],
  );
}

/** A step that is no goal of the task has no predicate, and goes to the middle of its destination, or beside it. */
export function siteOf({ scene, world }: Simulation, step: Goal & Target): Site {
  const { predicate, destination, relation, objects } = step;
  const zone = zoneOf(step);
  if (zone) {
    const sharing = scene.goals.filter((goal) => JSON.stringify(zoneOf(goal)) === JSON.stringify(zone));
    const rank = sharing.findIndex((goal) => goal.objects[0] === objects[0]);
    const share = sharing.length > 1 && rank >= 0 ? SPREAD * ((2 * rank) / (sharing.length - 1) - 1) : 0;
    return siteIn(world, zone, share);
  }
  if (predicate?.type === "on-object") return siteOn(world, predicate.base[0]);
  const { body } = scene.objects[objects[0]];
  if (destination === "table") return freeSiteNear(world, body, world.state.bodies[body].position);
  const owner = scene.objects[destination];
  const blocks = bodyBlocks(world, relation === "in" ? holderOf(owner) : owner.body);
  const whole = enclosing(blocks);
  const [x, y] = whole.centre;
  return relation === "in" || relation === "on"
    ? siteAt([x, y, floorUnder(blocks, [x, y, topOf(whole)])])
    : freeSiteNear(world, body, add(whole.centre, BESIDE[relation] ?? ORIGIN));
}
