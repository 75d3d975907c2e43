import { jointShare } from "../joints.ts";
import {
  add,
  compose,
  cross,
  displace,
  ORIGIN,
  type Pose,
  scale,
  subtract,
  turnBetween,
  type Vec3,
} from "../pose.ts";
import { type Action, type ActionSpace, OPEN } from "../robot/action-spaces.ts";
import { commandJoints, leash } from "../robot/arm-control.ts";
import { inverseKinematics, toolPose } from "../robot/kinematics.ts";
import type { Solid } from "../shapes.ts";
import { TABLE, type WorldSpec, type WorldState } from "../spec.ts";
import type { World, WorldSnapshot } from "../world.ts";
import { Accuracy } from "./accuracy.ts";
import { addBodies, addTables } from "./bodies.ts";
import { type ContactFilter, touchingBodies } from "./contacts.ts";
import { addHand, Hand, type HandMemory } from "./hand.ts";
import { bodyGroups, layerOf } from "./layers.ts";
import { poseOf, Rapier, rapierSolid, rotation, stepPhysics, tuple, vector } from "./rapier.ts";
import * as settings from "./settings.ts";
import { GRAVITY, PHYSICS_HZ, SOLVER } from "./settings.ts";

/** A contact carries weight if its normal has at least this upward part: a bowl's wall does, a bin's does not. */
const LEAST_UPWARD = 0.2;
/** Physics ticks that a new world takes by itself, so that its contacts exist before the first action. */
const WARM_UP_TICKS = 2;

/** What the world remembers beside Rapier's state. */
interface Memory {
  spec: WorldSpec;
  controlHz: number;
  /** The copies of the table. */
  tables: number[];
  bodies: number[];
  commandedJoints: readonly number[];
  gripper: number;
  steps: number;
}

export class RapierWorld implements World {
  readonly engineSettings = settings;
  readonly #physics: Rapier.World;
  readonly #hand: Hand;
  readonly #accuracy: Accuracy;
  readonly #memory: Memory;
  readonly #bodies: Rapier.RigidBody[];
  readonly #indexByHandle: Map<number, number>;
  /** Answers of `#touching` in this step. */
  readonly #contacts = new Map<Rapier.RigidBody, number[]>();
  #state: WorldState | undefined;

  private constructor(physics: Rapier.World, hand: HandMemory, memory: Memory) {
    this.#physics = physics;
    // It is on by default, and reads the clock many times a step.
    physics.profilerEnabled = false;
    this.#hand = new Hand(physics, hand);
    this.#memory = { ...memory };
    this.#bodies = memory.bodies.map((handle) => physics.getRigidBody(handle));
    this.#accuracy = new Accuracy(physics, this.#hand, this.#bodies, memory.spec.bodies);
    this.#indexByHandle = new Map(memory.bodies.map((handle, i) => [handle, i]));
    for (const table of memory.tables) this.#indexByHandle.set(table, TABLE);
  }

  static create(spec: WorldSpec, controlHz: number): World {
    const physics = new Rapier.World(vector([0, 0, -GRAVITY]));
    Object.assign(physics.integrationParameters, SOLVER);
    const tables = addTables(physics, spec.table, spec.bodies.length);
    const start = toolPose(spec.joints);
    const hand = addHand(physics, start);
    const bodies = addBodies(physics, spec.bodies, tables);
    const world = new RapierWorld(physics, hand, {
      spec,
      controlHz,
      tables,
      bodies,
      commandedJoints: spec.joints,
      gripper: OPEN,
      steps: 0,
    });
    world.#advance(start, start, OPEN, WARM_UP_TICKS);
    return world;
  }

  snapshot(): WorldSnapshot {
    const physics = this.#physics.takeSnapshot();
    const [hand, memory] = [{ ...this.#hand.memory }, { ...this.#memory }];
    return { physics, restore: () => new RapierWorld(Rapier.World.restoreSnapshot(physics), hand, memory) };
  }

  fork(): World {
    return this.snapshot().restore();
  }

  free(): void {
    this.#physics.free();
  }

  get spec(): WorldSpec {
    return this.#memory.spec;
  }

  get controlHz(): number {
    return this.#memory.controlHz;
  }

  get steps(): number {
    return this.#memory.steps;
  }

  step(space: ActionSpace, action: Action): void {
    const memory = this.#memory;
    const ticksAt = (step: number): number => Math.floor((step * PHYSICS_HZ) / memory.controlHz);
    const ticks = ticksAt(memory.steps + 1) - ticksAt(memory.steps);
    const gripper = Math.sign(action[action.length - 1]);
    const joints = leash(
      commandJoints(memory.commandedJoints, space, action, ticks / PHYSICS_HZ),
      poseOf(this.#hand.palm),
    );
    this.#advance(toolPose(memory.commandedJoints), toolPose(joints), gripper, ticks);
    memory.commandedJoints = joints;
    memory.gripper = gripper || memory.gripper;
    memory.steps++;
  }

  relocate(index: number, { position, orientation }: Pose): void {
    const body = this.#bodies[index];
    body.setTranslation(vector(position), true);
    body.setRotation(rotation(orientation), true);
    body.setLinvel(vector(ORIGIN), true);
    body.setAngvel(vector(ORIGIN), true);
    this.#state = undefined;
  }

  #advance(from: Pose, to: Pose, gripper: number, ticks: number): void {
    const shift = subtract(to.position, from.position);
    const turn = turnBetween(from.orientation, to.orientation);
    for (let tick = 0; tick < ticks; tick++) {
      this.#hand.driveFingers(gripper);
      const steps = this.#accuracy.adjust();
      for (let step = 1; step <= steps; step++) {
        const share = (tick + step / steps) / ticks;
        this.#hand.aim(displace(from, scale(shift, share), scale(turn, share)));
        stepPhysics(this.#physics);
      }
    }
    this.#state = undefined;
    this.#contacts.clear();
  }

  get state(): WorldState {
    if (!this.#state) {
      const hand = poseOf(this.#hand.palm);
      const { commandedJoints, gripper } = this.#memory;
      const { opening, grasping } = this.#hand;
      this.#state = {
        robot: { joints: inverseKinematics(hand, commandedJoints), hand, opening, gripper, grasping },
        bodies: this.#bodies.map(poseOf),
      };
    }
    return this.#state;
  }

  centreOfMass(body: number): Vec3 {
    return tuple(this.#bodies[body].worldCom());
  }

  velocity(body: number, from: number = TABLE): { linear: Vec3; angular: Vec3 } {
    const linear = tuple(this.#bodies[body].linvel());
    const angular = tuple(this.#bodies[body].angvel());
    if (from === TABLE) return { linear, angular };
    const frame = this.velocity(from);
    const carried = add(
      frame.linear,
      cross(frame.angular, subtract(this.centreOfMass(body), this.centreOfMass(from))),
    );
    return { linear: subtract(linear, carried), angular: subtract(angular, frame.angular) };
  }

  openShare(body: number): number {
    const { joint } = this.spec.bodies[body];
    if (!joint) throw new Error(`${this.spec.bodies[body].name} has no joint`);
    const { bodies } = this.state;
    return jointShare(joint, bodies[joint.parent], bodies[body]);
  }

  fingerContacts(): number[][] {
    return this.#hand.fingers.map((finger) =>
      this.#touching(finger, { leastUpward: -Infinity, loaded: false }),
    );
  }

  isTouchedByFinger(body: number): boolean {
    return this.fingerContacts().some((touched) => touched.includes(body));
  }

  supports(body: number): number[] {
    // Fingers can take the weight of an object that is still where it rests.
    const loaded = !this.isTouchedByFinger(body);
    return this.#touching(this.#bodies[body], { leastUpward: LEAST_UPWARD, loaded });
  }

  #touching(body: Rapier.RigidBody, filter: ContactFilter): number[] {
    const touching =
      this.#contacts.get(body) ??
      [...touchingBodies(this.#physics, body, filter)]
        .flatMap((handle) => this.#indexByHandle.get(handle) ?? [])
        .sort((a, b) => a - b);
    this.#contacts.set(body, touching);
    return touching;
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
