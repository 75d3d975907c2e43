// Loads Rapier, and converts between its types and ours.
import * as Rapier from "@dimforge/rapier3d-simd-compat";
import { AXES, at, compose, fromRotationVector, ORIGIN, type Pose, type Quat, type Vec3 } from "../pose.ts";
import type { Solid } from "../shapes.ts";
import { compileRapier } from "./compile.ts";

compileRapier();
await Rapier.init();

export { Rapier };

export const vector = ([x, y, z]: Vec3): Rapier.Vector => ({ x, y, z });
export const rotation = ([x, y, z, w]: Quat): Rapier.Rotation => ({ x, y, z, w });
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

/** `world.step` without its scan of every body and collider for new pieces of soft bodies, since we have none. */
export const stepPhysics = (world: Rapier.World): void =>
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
  );
