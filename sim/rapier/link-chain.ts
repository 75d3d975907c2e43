// The arm as a chain of jointed bodies from its base to the hand, for one control step in which a link may touch something.
// The chain pushes loose objects, and keeps a hand that is levered or knocked aside from taking the links through a wall.
// It is built anew for each such step, at the joint angles that are reported. Other steps pay nothing for it.
import {
  at,
  compose,
  conjugate,
  dot,
  invert,
  NO_ROTATION,
  ORIGIN,
  rotate,
  rotationBetween,
  toLocal,
  type Vec3,
} from "../pose.ts";
import { partPoses, partSolids } from "../robot/arm-parts.ts";
import type { RobotSpec } from "../robot/spec.ts";
import { robotCollider, weightless } from "./hand.ts";
import { placed, poseOf, Rapier, rotation, vector } from "./rapier.ts";
import { LINKS } from "./settings.ts";

/** Rapier measures a joint within half a turn, and no step turns one this far. */
const FURTHEST_TURN = 2;

export interface ChainMove {
  /** The joint angles at the start, and those that the step aims for. */
  from: readonly number[];
  to: readonly number[];
  seconds: number;
  /** The parts that get colliders. */
  touching: readonly number[];
}

export interface Chain {
  /** Rapier's handles for the base and the links. */
  bodies: number[];
  /** The joint angles at which it was built, and each joint's axis in the frames of both its bodies. */
  start: readonly number[];
  axes: Vec3[];
}

export function addChain(
  world: Rapier.World,
  robot: RobotSpec,
  palm: Rapier.RigidBody,
  { from, to, seconds, touching }: ChainMove,
): Chain {
  const [hand, poses, solids] = [poseOf(palm), partPoses(robot, from), partSolids(robot)];
  // A Rapier joint takes one axis for both of its bodies, so all of them are turned as the hand is.
  const frames = poses.map(({ position }) => at(position, hand.orientation));
  const bodies = frames.map((frame, i) =>
    i === 0
      ? world.createRigidBody(placed(Rapier.RigidBodyDesc.kinematicPositionBased(), frame))
      : weightless(world, frame, LINKS),
  );
  for (const part of touching) {
    const inFrame = compose(invert(frames[part]), poses[part]);
    for (const { shape, pose } of solids[part])
      world.createCollider(
        robotCollider({ shape, pose: compose(inFrame, pose) }).setFriction(LINKS.friction),
        bodies[part],
      );
  }
  const axes = robot.links.map((link, i) => {
    const { position, orientation } = poses[i + 1];
    const axis = rotate(conjugate(hand.orientation), rotate(orientation, link.axis));
    const hinge = Rapier.JointData.revolute(
      vector(toLocal(frames[i], position)),
      vector(ORIGIN),
      vector(axis),
    );
    const joint = world.createImpulseJoint(hinge, bodies[i], bodies[i + 1], true) as Rapier.UnitImpulseJoint;
    // The hand's servo moves the chain. These motors only steer an elbow that the hand's pose leaves free.
    joint.configureMotorModel(Rapier.MotorModel.ForceBased);
    joint.configureMotorVelocity((to[i] - from[i]) / seconds, LINKS.motor.damping);
    joint.setMotorMaxForce(LINKS.motor.most);
    joint.setLimits(
      Math.max(link.lower - from[i], -FURTHEST_TURN),
      Math.min(link.upper - from[i], FURTHEST_TURN),
    );
    return axis;
  });
  const last = robot.links.length;
  const same = rotation(NO_ROTATION);
  const flange = Rapier.JointData.fixed(
    vector(ORIGIN),
    same,
    vector(toLocal(hand, poses[last].position)),
    same,
  );
  world.createImpulseJoint(flange, bodies[last], palm, true);
  return { bodies: bodies.map(({ handle }) => handle), start: from, axes };
}

/** The chain's joint angles as it now stands. */
export function chainAngles(world: Rapier.World, { bodies, start, axes }: Chain): number[] {
  const turns = bodies.map((handle) => poseOf(world.getRigidBody(handle)).orientation);
  return axes.map(
    (axis, i) => start[i] + dot(rotationBetween(turns[i], turns[i + 1]), rotate(turns[i], axis)),
  );
}

export function removeChain(world: Rapier.World, { bodies }: Chain): void {
  for (const handle of bodies) world.removeRigidBody(world.getRigidBody(handle));
}
