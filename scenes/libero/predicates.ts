// LIBERO's goal predicates, as data and as checks. They judge one instant, and ask for neither rest nor an open hand.
import { at, compose, length, ORIGIN, type Pose, rotate, subtract, type Vec3 } from "../../sim/pose.ts";
import { TABLE } from "../../sim/spec.ts";
import type { World } from "../../sim/world.ts";
import type { ReasonAndMargin } from "../goals/verdict.ts";

/** A box that moves with a body, or stands on the table. */
export interface Zone {
  body: number;
  pose: Pose;
  halfSize: Vec3;
}

/** `bodies` are those of the object that is placed, with its root first. `base` are likewise those that it must touch. */
export type Predicate =
  | { type: "in-zone"; bodies: number[]; zone: Zone }
  | { type: "on-zone"; bodies: number[]; zone: Zone; base: number[] }
  | { type: "on-object"; bodies: number[]; base: number[] }
  | {
      type: "joints";
      bodies: number[];
      /** In metres or radians. `above` says on which side of it a joint passes. */
      threshold: number;
      above: boolean;
      /** Whether every joint must pass, or any one. */
      every: boolean;
      unmet: "not-open" | "not-closed" | "not-on" | "not-off";
    };

/** How far below a zone an object's origin may be, to be in it and to be on it. */
const IN_SLACK = 0.01;
const ON_SLACK = 0.005;
/** How far above a zone it may be, to be on it. */
export const ON_HEIGHT = 0.1;
/** How far apart two objects' origins may be, seen from above, for one to be on the other. */
const ON_DISTANCE = 0.03;
/** A joint's position is found from poses. Rounding it keeps a drawer at exactly 0 from passing by a rounding error. */
const JOINT_PRECISION = 1e12;

export const zonePose = ({ body, pose }: Zone, poses: readonly Pose[]): Pose =>
  compose(body === TABLE ? at(ORIGIN) : poses[body], pose);

/** LIBERO turns the zone's size as if it were a vector, and takes the result as a box along the world's axes. */
export function halfSizeInWorld({ halfSize }: Zone, { orientation }: Pose): Vec3 {
  const [x, y, z] = rotate(orientation, halfSize);
  return [Math.abs(x), Math.abs(y), Math.abs(z)];
}

function marginInZone(zone: Zone, frame: Pose, point: Vec3): number {
  const [x, y, z] = subtract(point, frame.position);
  const [halfX, halfY, halfZ] = halfSizeInWorld(zone, frame);
  return Math.min(halfX - Math.abs(x), halfY - Math.abs(y), halfZ - z, z + halfZ + IN_SLACK);
}

/** LIBERO turns the offset by the zone's rotation, and not by its inverse. */
function marginOnZone({ halfSize: [halfX, halfY, halfZ] }: Zone, frame: Pose, point: Vec3): number {
  const [x, y, z] = rotate(frame.orientation, subtract(point, frame.position));
  return Math.min(halfX - Math.abs(x), halfY - Math.abs(y), z - halfZ + ON_SLACK, halfZ + ON_HEIGHT - z);
}

function marginOnObject(base: Vec3, point: Vec3): number {
  const [x, y, z] = subtract(point, base);
  return Math.min(ON_DISTANCE - length([x, y, 0]), z);
}

type PredicateView = Pick<World, "spec" | "state" | "openShare" | "touching">;

/** The margin is a share of the joint's travel. */
function checkJoints(world: PredicateView, predicate: Predicate & { type: "joints" }): ReasonAndMargin {
  const { bodies, threshold, above, every, unmet } = predicate;
  const margins = bodies.map((body) => {
    const travel = world.spec.bodies[body].joint?.travel ?? Number.NaN;
    const position = Math.round(world.openShare(body) * travel * JOINT_PRECISION) / JOINT_PRECISION;
    return (above ? position - threshold : threshold - position) / Math.abs(travel);
  });
  const margin = every ? Math.min(...margins) : Math.max(...margins);
  return { reason: margin > 0 ? "ok" : unmet, margin };
}

export function checkPredicate(world: PredicateView, predicate: Predicate): ReasonAndMargin {
  if (predicate.type === "joints") return checkJoints(world, predicate);
  const poses = world.state.bodies;
  const point = poses[predicate.bodies[0]].position;
  const margin =
    predicate.type === "on-object"
      ? marginOnObject(poses[predicate.base[0]].position, point)
      : (predicate.type === "in-zone" ? marginInZone : marginOnZone)(
          predicate.zone,
          zonePose(predicate.zone, poses),
          point,
        );
  if (margin <= 0) return { reason: "outside", margin };
  const base = "base" in predicate ? predicate.base : [];
  const touchesBase = (body: number): boolean => world.touching(body).some((other) => base.includes(other));
  return base.length === 0 || predicate.bodies.some(touchesBase)
    ? { reason: "ok", margin }
    : { reason: "unsupported", margin: 0 };
}
