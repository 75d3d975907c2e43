import type { MjData } from "@mujoco/mujoco";
import { ANY_CONTACT, type ContactFilter, type Engine, type Snapshot, type Velocity } from "../engine.ts";
import { InfrastructureError } from "../errors.ts";
import { jointPose } from "../joints.ts";
import {
  add,
  at,
  clamp,
  compose,
  conjugate,
  cross,
  displace,
  multiply,
  type Pose,
  type Quat,
  rotate,
  rotationBetween,
  subtract,
  type Vec3,
} from "../pose.ts";
import { type Action, type ActionSpace, OPEN } from "../robot/action-spaces.ts";
import { FINGER_SIDES } from "../robot/spec.ts";
import { type ImportedWorld, type RobotState, TABLE, type WorldSpec } from "../spec.ts";
import { type Contact, contactsOf, touching } from "./contacts.ts";
import { ARM_JOINTS, driveArm } from "./controller.ts";
import { acquireModel, FINGERS, type Model, releaseModel } from "./model.ts";
import { mujoco, quaternionAt, vectorAt } from "./mujoco.ts";
import { Parking } from "./parking.ts";
import { prepareTick } from "./prepare-tick.ts";
import * as settings from "./settings.ts";
import { CONTROL_HZ, FINGER_SPEED, FULL_STEP, GOAL_LEAD, TICK_HZ } from "./settings.ts";
import { type Views, viewsOf } from "./views.ts";

export const MUJOCO_ACTION_SPACES: readonly ActionSpace[] = ["ee_delta", "ee_pose"];

/** The fingers squeeze once their target is this much narrower than they are, in metres. */
const LEAST_SQUEEZE = 0.0005;
/** What is between the fingers presses each outward, within 70 degrees. What they only push does not. */
const PRESSING_OUTWARD: ContactFilter = { leastUpward: 0.35, loaded: false };
/** A state is the hand's goal as 7 numbers, the fingers' target, and then these arrays of MuJoCo's. */
const STATE_ARRAYS = ["qpos", "qvel", "qacc_warmstart"] as const;

/** When its numbers blow up, MuJoCo starts again from the model's own state at time 0. So our clock starts later, in seconds. */
const START_TIME = 1;

/** The whole arm under robosuite's controller. MuJoCo works in the other simulator's frame, and all that leaves here is in ours. */
export class MujocoEngine implements Engine {
  readonly settings = settings;
  readonly tickHz = TICK_HZ;
  readonly #spec: WorldSpec;
  readonly #imported: ImportedWorld;
  readonly #model: Model;
  readonly #data: MjData;
  readonly #views: () => Views;
  /** In MuJoCo's frame. */
  #goal: Pose = at([0, 0, 0]);
  /** From -1, closed, to 1, open. */
  #fingerTarget = 0;
  /**
   * As in robosuite, poses and contacts are those that the last tick found before it moved the joints on.
   * So a snapshot holds the state before that tick, and restoring runs it again.
   */
  #beforeLastTick: number[] = [];
  #contacts: Contact[] | undefined;

  private constructor(spec: WorldSpec) {
    if (!spec.imported) throw new Error("MuJoCo runs only imported worlds");
    this.#spec = spec;
    this.#imported = spec.imported;
    this.#model = acquireModel(spec.imported.model);
    this.#data = new (mujoco().MjData)(this.#model.compiled);
    this.#views = viewsOf(this.#model.compiled, this.#data);
    this.#data.time = START_TIME;
  }

  static create(spec: WorldSpec, state = spec.imported?.state ?? []): Engine {
    const engine = new MujocoEngine(spec);
    const [x, y, z, i, j, k, w, fingerTarget] = state;
    engine.#goal = at([x, y, z], [i, j, k, w]);
    engine.#fingerTarget = fingerTarget;
    let next = 8;
    for (const name of STATE_ARRAYS) {
      const array = engine.#views()[name];
      array.set(state.slice(next, next + array.length));
      next += array.length;
    }
    try {
      engine.#run(1, 0);
    } catch (thrown) {
      engine.free();
      throw thrown;
    }
    return engine;
  }

  /** Sets the joints' positions and speeds just after a reset, and takes idle steps. The result is the world from there on. */
  static settle(spec: WorldSpec, start: { qpos: number[]; qvel: number[] }, steps: number): WorldSpec {
    const engine = new MujocoEngine(spec);
    const ticks = TICK_HZ / CONTROL_HZ;
    try {
      engine.#firstTick(start);
      engine.#run(ticks - 1, OPEN);
      for (let step = 1; step < steps; step++) engine.advance("ee_delta", [0, 0, 0, 0, 0, 0, OPEN], ticks);
      const poses = engine.bodyPoses();
      return {
        ...spec,
        bodies: spec.bodies.map((body, i) => ({ ...body, pose: poses[i] })),
        joints: engine.jointAngles(),
        imported: { ...engine.#imported, state: engine.#beforeLastTick },
      };
    } finally {
      engine.free();
    }
  }

  /**
   * robosuite's controller has not looked since the reset, when the arm stood at home.
   * So its first goal is the hand's pose there, and its first torques are those that held the arm there.
   */
  #firstTick(start: { qpos: number[]; qvel: number[] }): void {
    const [{ mj_step2 }, { compiled }, data] = [mujoco(), this.#model, this.#data];
    this.#placeFixtures();
    data.qpos.set(start.qpos);
    data.qpos.set(this.#spec.robot.home);
    prepareTick(compiled, data, this.#views);
    this.#goal = this.#toolPose(this.#views());
    this.#fingerTarget = FINGER_SPEED;
    this.#drive(this.#views(), this.#goal);
    data.qpos.set(start.qpos);
    data.qvel.set(start.qvel);
    prepareTick(compiled, data, this.#views);
    mj_step2(compiled, data);
  }

  snapshot(): Snapshot<Engine> {
    const [spec, state] = [this.#spec, this.#beforeLastTick];
    return {
      physics: new Uint8Array(Float64Array.from(state).buffer),
      restore: () => MujocoEngine.create(spec, state),
    };
  }

  free(): void {
    this.#data.delete();
    releaseModel(this.#imported.model);
  }

  advance(space: ActionSpace, action: Action, ticks: number): void {
    this.#run(ticks, Math.sign(action[action.length - 1]), (hand) => this.#goalFor(space, action, hand));
  }

  actionToward(_: ActionSpace, { position, orientation }: Pose): number[] {
    const hand = this.handPose();
    const lead = [...subtract(position, hand.position), ...rotationBetween(hand.orientation, orientation)];
    const commands = lead.map((each, axis) => each / GOAL_LEAD[axis]);
    const excess = Math.max(1, ...commands.map(Math.abs));
    return commands.map((command, axis) => (command / excess) * FULL_STEP[axis]);
  }

  #goalFor(space: ActionSpace, action: Action, hand: Pose): Pose {
    const { position, orientation } = hand;
    if (space === "ee_pose") {
      const [x, y, z, ...turn] = action;
      const [i, j, k, w] = turn.map((part) => part / Math.hypot(...turn.slice(0, 4)));
      const wanted = [
        ...subtract(add([x, y, z], this.#imported.origin), position),
        ...rotationBetween(orientation, [i, j, k, w]),
      ];
      const excess = Math.max(1, ...wanted.map((lead, axis) => Math.abs(lead) / GOAL_LEAD[axis]));
      const lead = wanted.map((each) => each / excess);
      return displace(hand, vectorAt(lead, 0), vectorAt(lead, 1));
    }
    if (space !== "ee_delta") throw new Error(`an imported scene takes no ${space} action`);
    const lead = GOAL_LEAD.map((most, axis) => most * clamp(action[axis] / FULL_STEP[axis], -1, 1));
    const goal = displace(hand, vectorAt(lead, 0), vectorAt(lead, 1));
    // robosuite keeps the last goal's orientation if no turn at all is asked for.
    return lead.slice(3).some((turn) => turn !== 0) ? goal : at(goal.position, this.#goal.orientation);
  }

  /** Engines share the model, which holds the fixtures' poses. */
  #placeFixtures(): void {
    const { bodies } = this.#model;
    const { body_pos, body_quat } = this.#views();
    this.#spec.bodies.forEach(({ mass, pose }, i) => {
      if (mass !== null) return;
      const [x, y, z, w] = multiply(pose.orientation, conjugate(bodies[i].turn));
      body_pos.set(add(pose.position, this.#imported.origin), 3 * bodies[i].id);
      body_quat.set([w, x, y, z], 4 * bodies[i].id);
    });
  }

  #run(ticks: number, gripper: number, goalFor?: (hand: Pose) => Pose): void {
    const [{ mj_step2 }, { compiled }, data] = [mujoco(), this.#model, this.#data];
    this.#placeFixtures();
    const parking = new Parking(this.#model.trees, this.#views);
    try {
      for (let tick = 0; tick < ticks; tick++) {
        const isLast = tick === ticks - 1;
        if (isLast) parking.wakeAll();
        prepareTick(compiled, data, this.#views, parking);
        const views = this.#views();
        const hand = this.#toolPose(views);
        if (tick === 0 && goalFor) this.#goal = goalFor(hand);
        this.#fingerTarget = clamp(this.#fingerTarget - gripper * FINGER_SPEED, -1, 1);
        if (isLast) this.#beforeLastTick = this.#state();
        this.#drive(views, hand);
        mj_step2(compiled, data);
        parking.hold();
      }
    } finally {
      parking.wakeAll();
    }
    this.#contacts = undefined;
    if (data.time < START_TIME) throw new InfrastructureError("MuJoCo's simulation became unstable");
  }

  #state(): number[] {
    const { position, orientation } = this.#goal;
    const state = [...position, ...orientation, this.#fingerTarget];
    for (const name of STATE_ARRAYS) for (const value of this.#views()[name]) state.push(value);
    return state;
  }

  #drive(views: Views, hand: Pose): void {
    const [x, y, z] = subtract(this.#goal.position, hand.position);
    const [i, j, k, w]: Quat = multiply(this.#goal.orientation, conjugate(hand.orientation));
    // robosuite's error of orientation is the axis times the sine of the angle.
    driveArm(views, hand.position, [x, y, z, 2 * w * i, 2 * w * j, 2 * w * k], this.#spec.robot.home);
    views.ctrl[ARM_JOINTS] = this.#targetOpening / 2;
    views.ctrl[ARM_JOINTS + 1] = -this.#targetOpening / 2;
  }

  get #targetOpening(): number {
    return (this.#spec.robot.gripper.maxOpening * (1 + this.#fingerTarget)) / 2;
  }

  #toolPose({ site_xpos, xquat }: Views): Pose {
    return at(vectorAt(site_xpos, this.#model.toolSite), quaternionAt(xquat, this.#model.hand));
  }

  handPose(): Pose {
    const { position, orientation } = this.#toolPose(this.#views());
    return at(subtract(position, this.#imported.origin), orientation);
  }

  jointAngles(): number[] {
    return [...this.#views().qpos.subarray(0, ARM_JOINTS)];
  }

  fingerState(): Pick<RobotState, "opening" | "fingers" | "grasping"> {
    const { qpos } = this.#views();
    const fingers = [qpos[ARM_JOINTS], -qpos[ARM_JOINTS + 1]] as const;
    const opening = fingers[0] + fingers[1];
    const { orientation } = this.handPose();
    const [left, right] = FINGERS.map((finger, i) =>
      touching(this.#allContacts(), finger, PRESSING_OUTWARD, rotate(orientation, [0, FINGER_SIDES[i], 0])),
    );
    const isPinched = left.some((body) => body !== TABLE && right.includes(body));
    return { opening, fingers, grasping: isPinched && opening - this.#targetOpening > LEAST_SQUEEZE };
  }

  bodyPoses(): Pose[] {
    const { xpos, xquat, qpos, body_jntadr, jnt_qposadr } = this.#views();
    const poses: Pose[] = [];
    for (const [i, { id, turn }] of this.#model.bodies.entries()) {
      const { joint, mass, pose } = this.#spec.bodies[i];
      // LIBERO's goals read a drawer's joint after the tick, so its pose follows from that.
      if (joint)
        poses.push(
          compose(poses[joint.parent], jointPose(joint, qpos[jnt_qposadr[body_jntadr[id]]] / joint.travel)),
        );
      else if (mass === null) poses.push(pose);
      else
        poses.push(
          at(subtract(vectorAt(xpos, id), this.#imported.origin), multiply(quaternionAt(xquat, id), turn)),
        );
    }
    return poses;
  }

  centreOfMass(body: number): Vec3 {
    return subtract(vectorAt(this.#views().xipos, this.#model.bodies[body].id), this.#imported.origin);
  }

  velocity(body: number): Velocity {
    const { cvel, xipos, subtree_com, body_rootid } = this.#views();
    const { id } = this.#model.bodies[body];
    // MuJoCo gives the spin, and then the velocity at the centre of mass of the body's whole tree.
    const angular = vectorAt(cvel, 2 * id);
    const lever = subtract(vectorAt(xipos, id), vectorAt(subtree_com, body_rootid[id]));
    return { linear: add(vectorAt(cvel, 2 * id + 1), cross(angular, lever)), angular };
  }

  fingerContacts(): number[][] {
    return FINGERS.map((finger) => this.contacts(finger, ANY_CONTACT));
  }

  contacts(body: number, filter: ContactFilter): number[] {
    return touching(this.#allContacts(), body, filter);
  }

  #allContacts(): Contact[] {
    this.#contacts ??= contactsOf(this.#data, this.#model.owners);
    return this.#contacts;
  }
}
