// Measures how near the arm's parts and the hand are to the table and to bodies. It only reads Rapier's state.
import { AXES, at, compose, dot, length, ORIGIN, type Pose, rotate, toWorld, type Vec3 } from "../pose.ts";
import { partPoses, partSolids } from "../robot/arm-parts.ts";
import { FINGER_SIDES, type GripperSpec, type RobotSpec } from "../robot/spec.ts";
import { extent, type Solid } from "../shapes.ts";
import { FLOOR_Z } from "../spec.ts";
import { collidersIn, type Rapier, rapierSolid, rotation, tuple, vector } from "./rapier.ts";
import { LINKS } from "./settings.ts";

export interface Gap {
  part: number;
  body: Rapier.RigidBody;
  /** Metres, and below 0 where they overlap. */
  gap: number;
  /** Metres a second at which the body comes nearer, or 0 if it does not. */
  closing: number;
}

interface Part {
  solids: ReturnType<typeof rapierSolid>[];
  /** Of the box around its solids, in its own frame. */
  centre: Vec3;
  halfSize: number[];
  /** It stands on the table, or turns about an upright axis there, so it cannot come any nearer to it. */
  mounted: boolean;
}

function partFor(solids: Solid[], mounted: boolean): Part {
  const bounds = AXES.map((axis) => extent(solids, at(ORIGIN), axis));
  const [x, y, z] = bounds.map(([least, most]) => (least + most) / 2);
  const halfSize = bounds.map(([least, most]) => (most - least) / 2);
  return { solids: solids.map(rapierSolid), centre: [x, y, z], halfSize, mounted };
}

/** The corners of the upright box around a part in all of these poses, grown by a margin. */
function boxAround({ centre, halfSize }: Part, poses: Pose[], margin: number): [low: Vec3, high: Vec3] {
  const low: [number, number, number] = [Infinity, Infinity, Infinity];
  const high: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const pose of poses) {
    const middle = toWorld(pose, centre);
    const x = rotate(pose.orientation, AXES[0]);
    const y = rotate(pose.orientation, AXES[1]);
    const z = rotate(pose.orientation, AXES[2]);
    for (let i = 0; i < 3; i++) {
      const reach =
        halfSize[0] * Math.abs(x[i]) + halfSize[1] * Math.abs(y[i]) + halfSize[2] * Math.abs(z[i]);
      low[i] = Math.min(low[i], middle[i] - reach - margin);
      high[i] = Math.max(high[i], middle[i] + reach + margin);
    }
  }
  return [low, high];
}

/** The palm, and the fingers anywhere along their slides. */
const handParts = ({ palm, fingers, maxOpening }: GripperSpec): Part[] => [
  partFor(palm.solids, false),
  partFor(
    fingers.flatMap(({ solids }, i) =>
      [0, (FINGER_SIDES[i] * maxOpening) / 2].flatMap((out) =>
        solids.map(({ shape, pose }) => ({ shape, pose: compose(at([0, out, 0]), pose) })),
      ),
    ),
    false,
  ),
];

export const speedOf = (body: Rapier.RigidBody): number =>
  body.isSleeping() ? 0 : length(tuple(body.linvel()));

export class Surroundings {
  readonly #physics: Rapier.World;
  readonly #robot: RobotSpec;
  readonly #parts: Part[];
  /** The indices of the parts that have solids. */
  readonly #solidParts: number[];
  readonly #handParts: Part[];
  readonly #bodies: Set<Rapier.RigidBody>;
  readonly #table: Rapier.RigidBody;

  /** `table` is the handle of one of the table's copies. */
  constructor(physics: Rapier.World, robot: RobotSpec, bodies: Rapier.RigidBody[], table: number) {
    this.#physics = physics;
    this.#robot = robot;
    const [{ origin, axis }] = robot.links;
    const swivels = Math.abs(rotate(origin.orientation, axis)[2]) > 0.999;
    this.#parts = partSolids(robot).map((solids, i) => partFor(solids, i === 0 || (i === 1 && swivels)));
    this.#solidParts = [...this.#parts.keys()].filter((i) => this.#parts[i].solids.length > 0);
    this.#handParts = handParts(robot.gripper).filter(({ solids }) => solids.length > 0);
    this.#bodies = new Set(bodies);
    this.#table = physics.getRigidBody(table);
  }

  /** Metres a second, of the fastest body. */
  get topSpeed(): number {
    let most = 0;
    for (const body of this.#bodies) most = Math.max(most, speedOf(body));
    return most;
  }

  #collidersNear(part: Part, poses: Pose[], margin: number): Rapier.Collider[] {
    return this.#obstaclesIn(part, ...boxAround(part, poses, margin));
  }

  #obstaclesIn(part: Part, low: Vec3, high: Vec3): Rapier.Collider[] {
    return collidersIn(this.#physics, low, high).filter((collider) => {
      const body = collider.parent() as Rapier.RigidBody;
      return body === this.#table ? !part.mounted : this.#bodies.has(body);
    });
  }

  /** Whether the hand stays `margin` from the floor and all else, on a way through these poses. It errs toward no. */
  isHandClear(way: Pose[], margin: number): boolean {
    return this.#handParts.every((part) => {
      const [low, high] = boxAround(part, way, margin);
      return low[2] > FLOOR_Z && this.#obstaclesIn(part, low, high).length === 0;
    });
  }

  /** The parts that may come within `margin` of anything, on a way through these joint angles. It is quick, and errs toward more. */
  partsNear(way: readonly (readonly number[])[], margin: number): number[] {
    if (this.#solidParts.length === 0) return [];
    const poses = way.map((joints) => partPoses(this.#robot, joints));
    return this.#solidParts.filter(
      (i) =>
        this.#collidersNear(
          this.#parts[i],
          poses.map((all) => all[i]),
          margin,
        ).length > 0,
    );
  }

  /** Each pair of a part and a collider that are within `margin` at these joint angles, under a key of its own. */
  gaps(joints: readonly number[], margin = LINKS.slowingGap, parts = this.#solidParts): Map<string, Gap> {
    const poses = partPoses(this.#robot, joints);
    const gaps = new Map<string, Gap>();
    for (const part of parts) {
      for (const collider of this.#collidersNear(this.#parts[part], [poses[part]], margin)) {
        let nearest: Rapier.ShapeContact | undefined;
        for (const { shape, pose } of this.#parts[part].solids) {
          const { position, orientation } = compose(poses[part], pose);
          const contact = collider.contactShape(shape, vector(position), rotation(orientation), margin);
          if (contact && contact.distance < (nearest?.distance ?? margin)) nearest = contact;
        }
        if (!nearest) continue;
        const body = collider.parent() as Rapier.RigidBody;
        const closing = Math.max(0, dot(tuple(body.velocityAtPoint(nearest.point1)), tuple(nearest.normal1)));
        gaps.set(`${part} ${collider.handle}`, { part, body, gap: nearest.distance, closing });
      }
    }
    return gaps;
  }
}
