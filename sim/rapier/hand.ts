import {
  at,
  clamp,
  compose,
  displace,
  length,
  NO_ROTATION,
  ORIGIN,
  type Pose,
  rotationBetween,
  scale,
  subtract,
  toLocal,
} from "../pose.ts";
import { FINGER_SIDES, type Grip, type GripperSpec, USUAL_GRIP } from "../robot/spec.ts";
import type { Solid } from "../shapes.ts";
import { HAND_GROUPS } from "./layers.ts";
import { addFreeJoint, colliderFor, placed, poseOf, Rapier, rotation, tuple, vector } from "./rapier.ts";
import { FINGERS, HAND, PHYSICS_HZ } from "./settings.ts";

/** How far the motors' target leads the fingers when they squeeze at full force. */
const FULL_SQUEEZE = FINGERS.force / FINGERS.stiffness;
/** Closing through air, the target leads by a quarter of that, so three quarters means something resists. */
const GRASP_LEAD = 0.75 * FULL_SQUEEZE;
/** Fingers nearer to each other than this have closed on nothing. A bowl's wall can be 2 mm thick. */
const EMPTY_OPENING = 0.0015;
/** Metres from the tool point to the palm's corners, or to the end of what the hand holds. */
const HAND_RADIUS = 0.15;

/** What a snapshot needs of the hand, beside Rapier's own state. */
export interface HandState {
  target: number;
  palm: number;
  fingers: number[];
  slides: number[];
  /** Metres that each finger slides. */
  travel: number;
  grip: Grip;
  /** How far out along its slide the motors drive each finger. */
  fingerTarget: number;
}

export function weightless(
  world: Rapier.World,
  pose: Pose,
  { mass, inertia }: { mass: number; inertia: number },
): Rapier.RigidBody {
  return world.createRigidBody(
    placed(Rapier.RigidBodyDesc.dynamic(), pose)
      .setCanSleep(false)
      .setGravityScale(0)
      .setAdditionalMassProperties(
        mass,
        vector(ORIGIN),
        vector([inertia, inertia, inertia]),
        rotation(NO_ROTATION),
      ),
  );
}

function addServo(world: Rapier.World, target: Rapier.RigidBody, palm: Rapier.RigidBody): void {
  const motors = addFreeJoint(world, target, palm);
  for (let axis = Rapier.JointAxis.LinX; axis <= Rapier.JointAxis.AngZ; axis++) {
    const { stiffness, damping, most } = axis < Rapier.JointAxis.AngX ? HAND.linear : HAND.angular;
    motors.configureMotorModel(axis, Rapier.MotorModel.ForceBased);
    motors.configureMotorPosition(axis, 0, stiffness, damping);
    motors.setMotorMaxForce(axis, most);
  }
}

export const robotCollider = (solid: Solid): Rapier.ColliderDesc =>
  colliderFor(solid).setDensity(0).setCollisionGroups(HAND_GROUPS);

/** Adds an open hand to a world. */
export function addHand(world: Rapier.World, gripper: GripperSpec, pose: Pose): HandState {
  const travel = gripper.maxOpening / 2;
  const { grip = USUAL_GRIP } = gripper;
  const target = world.createRigidBody(placed(Rapier.RigidBodyDesc.kinematicPositionBased(), pose));
  const palm = weightless(world, pose, HAND);
  for (const solid of gripper.palm.solids) world.createCollider(robotCollider(solid), palm);
  addServo(world, target, palm);
  const parts = FINGER_SIDES.map((side, i) => {
    const body = weightless(world, compose(pose, at([0, side * travel, 0])), FINGERS);
    for (const solid of gripper.fingers[i].solids)
      world.createCollider(robotCollider(solid).setFriction(FINGERS.friction), body);
    const rail = Rapier.JointData.prismatic(vector(ORIGIN), vector(ORIGIN), vector([0, side, 0]));
    const slide = world.createImpulseJoint(rail, palm, body, true) as Rapier.PrismaticImpulseJoint;
    slide.setLimits(0, travel);
    slide.configureMotorModel(Rapier.MotorModel.ForceBased);
    slide.setMotorMaxForce(2 * grip.force);
    return { body: body.handle, slide: slide.handle };
  });
  return {
    target: target.handle,
    palm: palm.handle,
    fingers: parts.map((part) => part.body),
    slides: parts.map((part) => part.slide),
    travel,
    grip,
    fingerTarget: travel,
  };
}

/** Drives the hand and its two fingers, which hold objects by friction alone. */
export class Hand {
  readonly palm: Rapier.RigidBody;
  readonly fingers: Rapier.RigidBody[];
  readonly state: HandState;
  readonly #target: Rapier.RigidBody;
  readonly #slides: Rapier.PrismaticImpulseJoint[];

  constructor(world: Rapier.World, state: HandState) {
    this.state = { ...state };
    this.palm = world.getRigidBody(state.palm);
    this.fingers = state.fingers.map((handle) => world.getRigidBody(handle));
    this.#target = world.getRigidBody(state.target);
    this.#slides = state.slides.map(
      (handle) => world.getImpulseJoint(handle) as Rapier.PrismaticImpulseJoint,
    );
  }

  get opening(): number {
    const [left, right] = this.fingers;
    return Math.max(0, toLocal(poseOf(right), tuple(left.translation()))[1]);
  }

  get grasping(): boolean {
    const opening = this.opening;
    return opening > EMPTY_OPENING && opening / 2 - this.state.fingerTarget > GRASP_LEAD;
  }

  /** Metres a second, at its fastest point. */
  get speed(): number {
    return length(tuple(this.palm.linvel())) + HAND_RADIUS * length(tuple(this.palm.angvel()));
  }

  /** The pull of the servo's springs, as a share of their limit, in force or in torque. */
  get effort(): number {
    const [palm, target] = [poseOf(this.palm), poseOf(this.#target)];
    const { linear, angular } = HAND;
    return Math.max(
      (length(subtract(target.position, palm.position)) * linear.stiffness) / linear.most,
      (length(rotationBetween(palm.orientation, target.orientation)) * angular.stiffness) / angular.most,
    );
  }

  /** The same pose, with its quaternion on the side of the last aim's. Rapier would turn the long way to the other. */
  signedAsAimed(pose: Pose): Pose {
    const [x, y, z, w] = pose.orientation;
    const last = this.#target.rotation();
    return x * last.x + y * last.y + z * last.z + w * last.w < 0 ? at(pose.position, [-x, -y, -z, -w]) : pose;
  }

  /** Sets the pose that the servo pulls toward at the end of Rapier's next step. */
  aim(target: Pose): void {
    this.#target.setNextKinematicTranslation(vector(target.position));
    this.#target.setNextKinematicRotation(rotation(target.orientation));
  }

  /** Sets the fingers' motors for the next physics tick. Returns whether their target has moved. */
  driveFingers(gripper: number): boolean {
    const { force, speed } = this.state.grip;
    // So scaled, the target leads the fingers by the same distances for any grip.
    const stiffness = FINGERS.stiffness * (force / FINGERS.force);
    const damping = FINGERS.damping * (force / FINGERS.force) * (FINGERS.speed / speed);
    // Both fingers share one target near their mean, which centres what they hold, as the real linkage does.
    const mean = this.opening / 2;
    const before = this.state.fingerTarget;
    const moved = before - (Math.sign(gripper) * speed) / PHYSICS_HZ;
    this.state.fingerTarget = Math.min(
      this.state.travel,
      clamp(moved, mean - FULL_SQUEEZE, mean + FULL_SQUEEZE),
    );
    for (const slide of this.#slides) {
      slide.configureMotorPosition(this.state.fingerTarget, stiffness, damping);
    }
    return this.state.fingerTarget !== before;
  }

  /** Where it would be after `seconds` at its present velocity. */
  coasting(seconds: number): Pose {
    const { palm } = this;
    return displace(poseOf(palm), scale(tuple(palm.linvel()), seconds), scale(tuple(palm.angvel()), seconds));
  }
}
