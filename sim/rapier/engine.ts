import { ANY_CONTACT, type ContactFilter, type Engine, type Snapshot, type Velocity } from "../engine.ts";
import {
  compose,
  displace,
  ORIGIN,
  type Pose,
  rotationBetween,
  scale,
  subtract,
  type Vec3,
} from "../pose.ts";
import { type Action, type ActionSpace, OPEN } from "../robot/action-spaces.ts";
import { commandJoints, limitLead } from "../robot/arm-control.ts";
import { inverseKinematics, toolPose, withinLimits } from "../robot/kinematics.ts";
import type { Solid } from "../shapes.ts";
import { type RobotState, TABLE, type WorldSpec } from "../spec.ts";
import { AdaptiveSolver } from "./adaptive-solver.ts";
import { addBodies, addTables } from "./bodies.ts";
import { touchingBodies } from "./contacts.ts";
import { addHand, Hand, type HandState } from "./hand.ts";
import { bodyGroups, layerOf } from "./layers.ts";
import { addChain, type Chain, chainAngles, removeChain } from "./link-chain.ts";
import { guardMove } from "./link-guard.ts";
import { createWorld, poseOf, Rapier, rapierSolid, rotation, stepPhysics, tuple, vector } from "./rapier.ts";
import * as settings from "./settings.ts";
import { FREE_FLIGHT, PHYSICS_HZ, SOLVER } from "./settings.ts";
import { Surroundings } from "./surroundings.ts";

/** Physics ticks that a new world takes by itself, so that its contacts exist before the first action. */
const WARM_UP_TICKS = 2;

/** Rapier's handles, which stay the same in a restored snapshot. */
interface Handles {
  /** The copies of the table. */
  tables: number[];
  bodies: number[];
}

/** What a snapshot needs of the robot, beside Rapier's own state. */
interface ArmState {
  hand: HandState;
  /** If the last step had one. */
  chain?: Chain;
  /** Whether the last step was guarded. */
  engaged?: boolean;
  /** A body has been set down elsewhere since the last step. Rapier's queries find it there only after the next. */
  relocated?: boolean;
  /** The joint angles that the arm was last told to take. */
  commanded: readonly number[];
}

/** It simulates the hand as a free body. The arm's links follow it by inverse kinematics, and limit where it is sent. */
export class RapierEngine implements Engine {
  readonly settings = settings;
  readonly tickHz = PHYSICS_HZ;
  readonly #spec: WorldSpec;
  readonly #physics: Rapier.World;
  readonly #hand: Hand;
  readonly #solver: AdaptiveSolver;
  readonly #handles: Handles;
  readonly #bodies: Rapier.RigidBody[];
  readonly #indexByHandle: Map<number, number>;
  readonly #surroundings: Surroundings;
  #chain: Chain | undefined;
  #engaged: boolean;
  #relocated: boolean;
  /** The joint angles that the arm was last told to take. */
  #commanded: readonly number[];
  /** The joint angles of the measured hand, once they have been worked out for this step. */
  #measured: number[] | undefined;

  private constructor(
    spec: WorldSpec,
    physics: Rapier.World,
    handles: Handles,
    { hand, chain, engaged = false, relocated = false, commanded }: ArmState,
  ) {
    this.#commanded = commanded;
    this.#spec = spec;
    this.#physics = physics;
    // It is on by default, and reads the clock many times a step.
    physics.profilerEnabled = false;
    this.#hand = new Hand(physics, hand);
    this.#handles = handles;
    this.#bodies = handles.bodies.map((handle) => physics.getRigidBody(handle));
    this.#solver = new AdaptiveSolver(physics, this.#hand, this.#bodies, spec.bodies);
    this.#indexByHandle = new Map(handles.bodies.map((handle, i) => [handle, i]));
    for (const table of handles.tables) this.#indexByHandle.set(table, TABLE);
    this.#surroundings = new Surroundings(physics, spec.robot, this.#bodies, handles.tables[0]);
    this.#chain = chain;
    this.#engaged = engaged;
    this.#relocated = relocated;
  }

  static create(spec: WorldSpec): Engine {
    const physics = createWorld();
    Object.assign(physics.integrationParameters, SOLVER);
    const tables = addTables(physics, spec.table, spec.bodies.length);
    const hand = addHand(physics, spec.robot.gripper, toolPose(spec.robot, spec.joints));
    const bodies = addBodies(physics, spec.bodies, tables);
    const engine = new RapierEngine(spec, physics, { tables, bodies }, { hand, commanded: spec.joints });
    engine.#moveTo(spec.joints, OPEN, WARM_UP_TICKS);
    return engine;
  }

  snapshot(): Snapshot<Engine> {
    const physics = this.#physics.takeSnapshot();
    const [spec, handles] = [this.#spec, this.#handles];
    const arm = {
      hand: { ...this.#hand.state },
      chain: this.#chain,
      engaged: this.#engaged,
      relocated: this.#relocated,
      commanded: this.#commanded,
    };
    return {
      physics,
      restore: () => new RapierEngine(spec, Rapier.World.restoreSnapshot(physics), handles, arm),
    };
  }

  free(): void {
    this.#physics.free();
  }

  relocate(index: number, { position, orientation }: Pose): void {
    const body = this.#bodies[index];
    body.setTranslation(vector(position), true);
    body.setRotation(rotation(orientation), true);
    body.setLinvel(vector(ORIGIN), true);
    body.setAngvel(vector(ORIGIN), true);
    this.#relocated = true;
  }

  advance(space: ActionSpace, action: Action, ticks: number): void {
    const { robot } = this.#spec;
    const seconds = ticks / PHYSICS_HZ;
    const [commanded, measured] = [this.#commanded, this.jointAngles()];
    const wanted = limitLead(robot, commandJoints(robot, commanded, space, action, seconds), this.handPose());
    const move = { space, commanded, measured, wanted, seconds, engaged: this.#engaged };
    const { joints, touching, loose, engaged } = guardMove(robot, this.#surroundings, move, () =>
      this.#held(),
    );
    this.#engaged = engaged;
    const mayFly = !this.#chain && touching.length === 0 && !this.#relocated && !this.#spec.noShortcuts;
    this.#relocated = false;
    if (this.#chain) removeChain(this.#physics, this.#chain);
    this.#chain =
      touching.length > 0
        ? addChain(this.#physics, robot, this.#hand.palm, { from: measured, to: joints, seconds, touching })
        : undefined;
    this.#moveTo(joints, Math.sign(action[action.length - 1]), ticks, loose, mayFly);
  }

  actionToward(space: ActionSpace, { position, orientation }: Pose, seconds: number): number[] {
    const [{ robot }, commanded] = [this.#spec, this.#commanded];
    if (space === "ee_delta") {
      const from = toolPose(robot, commanded);
      return [...subtract(position, from.position), ...rotationBetween(from.orientation, orientation)];
    }
    const joints = commandJoints(robot, commanded, "ee_pose", [...position, ...orientation], seconds);
    return space === "joint_position" ? joints : joints.map((angle, i) => (angle - commanded[i]) / seconds);
  }

  /** The bodies that are between the fingers, and so move with the hand. */
  #held(): Rapier.RigidBody[] {
    if (!this.#hand.grasping) return [];
    const [left, right] = this.fingerContacts();
    return left.filter((body) => body !== TABLE && right.includes(body)).map((body) => this.#bodies[body]);
  }

  /** `mayFly` allows free flight, if the hand is clear. */
  #moveTo(
    joints: readonly number[],
    gripper: number,
    ticks: number,
    atLinks: Rapier.RigidBody[] = [],
    mayFly = false,
  ): void {
    const [hand, solver, seconds] = [this.#hand, this.#solver, ticks / PHYSICS_HZ];
    const from = hand.signedAsAimed(toolPose(this.#spec.robot, this.#commanded));
    const to = toolPose(this.#spec.robot, joints);
    this.#commanded = joints;
    this.#measured = undefined;
    const shift = subtract(to.position, from.position);
    const turn = rotationBetween(from.orientation, to.orientation);
    const stepUntil = (tick: number): void => {
      const share = tick / ticks;
      hand.aim(displace(from, scale(shift, share), scale(turn, share)));
      stepPhysics(this.#physics);
    };
    const isClear =
      mayFly &&
      !hand.grasping &&
      this.#surroundings.isHandClear(
        [this.handPose(), hand.coasting(seconds), from, to],
        FREE_FLIGHT.clearance,
      );
    const isFlying = isClear && solver.allAsleep;
    for (let tick = 0; tick < ticks; tick++) {
      const fingersMove = hand.driveFingers(gripper);
      if (isFlying) {
        // Only the fingers' target has to move on tick by tick.
        const span = fingersMove ? 1 : ticks - tick;
        solver.fly(span);
        stepUntil(tick + span);
        if (!fingersMove) return;
      } else {
        const steps = solver.adjust(atLinks, isClear);
        for (let step = 1; step <= steps; step++) stepUntil(tick + step / steps);
      }
    }
  }

  handPose(): Pose {
    return poseOf(this.#hand.palm);
  }

  /** Of the angles that give the hand's pose, those nearest to the chain's or, with no chain, to the commanded ones. */
  jointAngles(): number[] {
    const { robot } = this.#spec;
    this.#measured ??= inverseKinematics(
      robot,
      this.handPose(),
      this.#chain ? withinLimits(robot, chainAngles(this.#physics, this.#chain)) : this.#commanded,
    );
    return [...this.#measured];
  }

  fingerState(): Pick<RobotState, "opening" | "grasping"> {
    const { opening, grasping } = this.#hand;
    return { opening, grasping };
  }

  bodyPoses(): Pose[] {
    return this.#bodies.map(poseOf);
  }

  centreOfMass(body: number): Vec3 {
    return tuple(this.#bodies[body].worldCom());
  }

  velocity(body: number): Velocity {
    return { linear: tuple(this.#bodies[body].linvel()), angular: tuple(this.#bodies[body].angvel()) };
  }

  fingerContacts(): number[][] {
    return this.#hand.fingers.map((finger) => this.#touching(finger, ANY_CONTACT));
  }

  contacts(body: number, filter: ContactFilter): number[] {
    return this.#touching(this.#bodies[body], filter);
  }

  armOverlaps(joints: readonly number[], margin: number): number[] {
    const gaps = [...this.#surroundings.gaps(joints, margin).values()];
    const inside = gaps.flatMap(({ body }) => this.#indexByHandle.get(body.handle) ?? []);
    return [...new Set(inside)].sort((a, b) => a - b);
  }

  #touching(body: Rapier.RigidBody, filter: ContactFilter): number[] {
    return [...touchingBodies(this.#physics, body, filter)]
      .flatMap((handle) => this.#indexByHandle.get(handle) ?? [])
      .sort((a, b) => a - b);
  }

  dropDistance(solids: readonly Solid[], pose: Pose, ignored: readonly number[]): number {
    const counts = (collider: Rapier.Collider): boolean => {
      const index = this.#indexByHandle.get(collider.parent()?.handle ?? Number.NaN);
      return index !== undefined && !ignored.includes(index);
    };
    return solids.map(rapierSolid).reduce((least, solid) => {
      const { position, orientation } = compose(pose, solid.pose);
      const down = vector([0, 0, -1]);
      const hit = this.#physics.castShape(
        vector(position),
        rotation(orientation),
        down,
        solid.shape,
        0,
        least,
        true,
        undefined,
        bodyGroups(layerOf(0)),
        undefined,
        undefined,
        counts,
      );
      return hit?.time_of_impact ?? least;
    }, pose.position[2] + 1);
  }
}
