// All that the rest of the code sees of physics: actions in, states and contacts out, on any `Engine`.
// A body is its index in `spec.bodies`. Lists of bodies are in ascending order, with the table as `TABLE`.
import { ANY_CONTACT, type Engine, type Snapshot, type Velocity } from "./engine.ts";
import { jointShare } from "./joints.ts";
import { add, cross, type Pose, subtract, type Vec3 } from "./pose.ts";
import { type Action, type ActionSpace, OPEN, type PoseCommand } from "./robot/action-spaces.ts";
import type { Solid } from "./shapes.ts";
import { TABLE, type WorldSpec, type WorldState } from "./spec.ts";

/** A contact carries weight if its normal has at least this upward part: a bowl's wall does, a bin's does not. */
const LEAST_UPWARD = 0.2;

/** What the robot has been told so far. */
interface Commands {
  steps: number;
  gripper: number;
}

/** A table, a robot and some bodies under physics. The same spec and actions always give the same states. */
export class World {
  readonly spec: WorldSpec;
  readonly controlHz: number;
  readonly #engine: Engine;
  #commands: Commands;
  // Each of these is asked of the engine at most once a step.
  #state: WorldState | undefined;
  #fingerContacts: number[][] | undefined;
  #supports: number[][] = [];

  constructor(
    spec: WorldSpec,
    controlHz: number,
    engine: Engine,
    commands: Commands = { steps: 0, gripper: OPEN },
  ) {
    this.spec = spec;
    this.controlHz = controlHz;
    this.#engine = engine;
    this.#commands = commands;
  }

  get engineSettings(): Engine["settings"] {
    return this.#engine.settings;
  }

  /** Control steps taken. */
  get steps(): number {
    return this.#commands.steps;
  }

  /** Later steps leave the returned object as it is, so callers can keep it. */
  get state(): WorldState {
    if (!this.#state) {
      const engine = this.#engine;
      const { gripper } = this.#commands;
      const { opening, fingers, grasping } = engine.fingerState();
      const [joints, hand] = [engine.jointAngles(), engine.handPose()];
      this.#state = {
        robot: { joints, hand, opening, ...(fingers && { fingers }), gripper, grasping },
        bodies: engine.bodyPoses(),
      };
    }
    return this.#state;
  }

  /** Runs one control step. The action must be valid: see `actionFault`. */
  step(space: ActionSpace, action: Action): void {
    const [engine, last] = [this.#engine, this.#commands];
    const ticksAt = (step: number): number => Math.floor((step * engine.tickHz) / this.controlHz);
    const ticks = ticksAt(last.steps + 1) - ticksAt(last.steps);
    const gripper = Math.sign(action[action.length - 1]);
    engine.advance(space, action, ticks);
    this.#commands = { steps: last.steps + 1, gripper: gripper || last.gripper };
    this.#state = undefined;
    this.#fingerContacts = undefined;
    this.#supports = [];
  }

  /** The action that carries out a command from the present state. */
  actionFor(space: ActionSpace, { hand, gripper }: PoseCommand): Action {
    if (space === "ee_pose") return [...hand.position, ...hand.orientation, gripper];
    return [...this.#engine.actionToward(space, hand, 1 / this.controlHz), gripper];
  }

  /** Sets a body down elsewhere, at rest. It is for what happens to the scene, never for what the robot does. */
  relocate(body: number, pose: Pose): void {
    if (!this.#engine.relocate) throw new Error("this engine cannot relocate a body");
    this.#engine.relocate(body, pose);
    this.#state = undefined;
  }

  centreOfMass(body: number): Vec3 {
    return this.#engine.centreOfMass(body);
  }

  /** A body's velocity as seen from another body or, by default, the table. */
  velocity(body: number, from: number = TABLE): Velocity {
    const own = this.#engine.velocity(body);
    if (from === TABLE) return own;
    const frame = this.#engine.velocity(from);
    const lever = subtract(this.centreOfMass(body), this.centreOfMass(from));
    const carried = add(frame.linear, cross(frame.angular, lever));
    return { linear: subtract(own.linear, carried), angular: subtract(own.angular, frame.angular) };
  }

  /** How far a jointed body is from shut, as a share of its travel. */
  openShare(body: number): number {
    const { name, joint } = this.spec.bodies[body];
    if (!joint) throw new Error(`${name} has no joint`);
    const { bodies } = this.state;
    return jointShare(joint, bodies[joint.parent], bodies[body]);
  }

  /** The bodies that each of the two fingers touches. */
  fingerContacts(): number[][] {
    this.#fingerContacts ??= this.#engine.fingerContacts();
    return this.#fingerContacts;
  }

  /** Whether either finger touches a body. */
  isTouchedByFinger(body: number): boolean {
    return this.fingerContacts().some((touched) => touched.includes(body));
  }

  /** The bodies that touch a body, whether or not they bear a force. */
  touching(body: number): number[] {
    return this.#engine.contacts(body, ANY_CONTACT);
  }

  /** The bodies that a body rests on directly. */
  supports(body: number): number[] {
    // Fingers can take the weight of an object that is still where it rests.
    this.#supports[body] ??= this.#engine.contacts(body, {
      leastUpward: LEAST_UPWARD,
      loaded: !this.isTouchedByFinger(body),
    });
    return this.#supports[body];
  }

  /** The bodies that the arm's base or links reach into, or come within `margin` of, at these joint angles. */
  armOverlaps(joints: readonly number[] = this.state.robot.joints, margin = 0): number[] {
    if (!this.#engine.armOverlaps) throw new Error("this engine cannot measure the arm's overlaps");
    return this.#engine.armOverlaps(joints, margin);
  }

  /** How far solids at `pose` can be lowered before they meet the table or a body that is not ignored. */
  dropDistance(solids: readonly Solid[], pose: Pose, ignored: readonly number[]): number {
    if (!this.#engine.dropDistance) throw new Error("this engine cannot cast a shape");
    return this.#engine.dropDistance(solids, pose, ignored);
  }

  snapshot(): Snapshot<World> {
    const { spec, controlHz } = this;
    const [engine, commands] = [this.#engine.snapshot(), this.#commands];
    return { physics: engine.physics, restore: () => new World(spec, controlHz, engine.restore(), commands) };
  }

  /** An independent world that goes on, bit for bit, as this one would. */
  fork(): World {
    return this.snapshot().restore();
  }

  /** Releases the engine's memory. Call it on every world, forked and restored ones too. */
  free(): void {
    this.#engine.free();
  }
}
