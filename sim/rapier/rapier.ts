// Loads Rapier, and converts between its types and ours.
import * as Rapier from "@dimforge/rapier3d-simd-compat";
import { AXES, at, compose, fromRotationVector, ORIGIN, type Pose, type Quat, type Vec3 } from "../pose.ts";
import type { Solid } from "../shapes.ts";
import { compileRapier } from "./compile.ts";
import { GRAVITY } from "./settings.ts";

compileRapier();
await Rapier.init();

export { Rapier };

export const vector = (v: Vec3): Rapier.Vector => ({ x: v[0], y: v[1], z: v[2] });
export const rotation = (q: Quat): Rapier.Rotation => ({ x: q[0], y: q[1], z: q[2], w: q[3] });
export const tuple = ({ x, y, z }: Rapier.Vector): Vec3 => [x, y, z];

export function poseOf(body: Rapier.RigidBody | Rapier.Collider): Pose {
  const { x, y, z, w } = body.rotation();
  return { position: tuple(body.translation()), orientation: [x, y, z, w] };
}

/** Rapier's round shapes have y as their axis. */
const Y_TO_Z = at(ORIGIN, fromRotationVector([Math.PI / 2, 0, 0]));

export function rapierSolid({ shape, pose }: Solid): { shape: Rapier.Shape; pose: Pose } {
  switch (shape.type) {
    case "box":
      return { shape: new Rapier.Cuboid(shape.size[0] / 2, shape.size[1] / 2, shape.size[2] / 2), pose };
    case "sphere":
      return { shape: new Rapier.Ball(shape.radius), pose };
    case "cylinder":
      return { shape: new Rapier.Cylinder(shape.height / 2, shape.radius), pose: compose(pose, Y_TO_Z) };
    case "capsule":
      return { shape: new Rapier.Capsule(shape.span / 2, shape.radius), pose: compose(pose, Y_TO_Z) };
    case "hull":
      return { shape: new Rapier.ConvexPolyhedron(Float32Array.from(shape.points.flat())), pose };
  }
}

export function colliderFor(solid: Solid): Rapier.ColliderDesc {
  const { shape, pose } = rapierSolid(solid);
  return new Rapier.ColliderDesc(shape)
    .setTranslation(...pose.position)
    .setRotation(rotation(pose.orientation));
}

export const placed = (body: Rapier.RigidBodyDesc, pose: Pose): Rapier.RigidBodyDesc =>
  body.setTranslation(...pose.position).setRotation(rotation(pose.orientation));

/** A joint that locks nothing, and has a motor for each of the six axes. */
export function addFreeJoint(
  world: Rapier.World,
  parent: Rapier.RigidBody,
  child: Rapier.RigidBody,
): Rapier.SphericalImpulseJoint {
  const nothingLocked = 0 as Rapier.JointAxesMask;
  const free = Rapier.JointData.generic(vector(ORIGIN), vector(ORIGIN), vector(AXES[0]), nothingLocked);
  const { handle } = world.createImpulseJoint(free, parent, child, true);
  // A generic joint has no motor methods. A spherical joint's take any of the six axes, so we borrow them.
  return new Rapier.SphericalImpulseJoint(world.impulseJoints.raw, world.bodies, handle);
}

// Rapier's wrappers allocate each vector in WebAssembly, and register it with the garbage collector. The two calls that we
// make many times a step keep theirs.
const [gravity, boxCentre, boxHalfSize] = [[0, 0, -GRAVITY] as const, ORIGIN, ORIGIN].map((each) =>
  Rapier.VectorOps.intoRaw(vector(each)),
);

export const createWorld = (): Rapier.World => new Rapier.World(vector([0, 0, -GRAVITY]));

/** `world.step` without its scan of every body and collider for new pieces of soft bodies, since we have none. */
export const stepPhysics = (world: Rapier.World): void =>
  world.physicsPipeline.raw.step(
    gravity,
    world.integrationParameters.raw,
    world.islands.raw,
    world.broadPhase.raw,
    world.narrowPhase.raw,
    world.bodies.raw,
    world.colliders.raw,
    world.softBodies.raw,
    world.impulseJoints.raw,
    world.multibodyJoints.raw,
    world.ccdSolver.raw,
  );

/** The colliders whose bounds meet the upright box between two corners. */
export function collidersIn(world: Rapier.World, low: Vec3, high: Vec3): Rapier.Collider[] {
  boxCentre.x = (high[0] + low[0]) / 2;
  boxCentre.y = (high[1] + low[1]) / 2;
  boxCentre.z = (high[2] + low[2]) / 2;
  boxHalfSize.x = (high[0] - low[0]) / 2;
  boxHalfSize.y = (high[1] - low[1]) / 2;
  boxHalfSize.z = (high[2] - low[2]) / 2;
  const found: Rapier.Collider[] = [];
  world.broadPhase.raw.collidersWithAabbIntersectingAabb(
    world.narrowPhase.raw,
    world.bodies.raw,
    world.colliders.raw,
    boxCentre,
    boxHalfSize,
    (handle: number) => found.push(world.getCollider(handle)) > 0,
  );
  return found;
}

/**
 * Rapier times its stages some 30 times a step, even with its profiler off, by the clock that it finds at its first step.
 * So that step is taken here, while the clock is one that costs nothing to read.
 */
function stopRapiersClock(): void {
  const real = Object.getOwnPropertyDescriptor(globalThis, "performance") as PropertyDescriptor;
  const world = createWorld();
  Object.defineProperty(globalThis, "performance", { value: { now: () => 0 } });
  try {
    stepPhysics(world);
  } finally {
    Object.defineProperty(globalThis, "performance", real);
    world.free();
  }
}

stopRapiersClock();
