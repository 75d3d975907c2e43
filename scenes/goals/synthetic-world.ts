// A world in which poses, contacts and speeds are drawn at random, so that every clause of the goal rules comes into play.
// It serves the rules' fingerprint alone. Any change here gives another fingerprint, as a change of the rules does.

import { add, at, fromRotationVector, ORIGIN, type Pose, type Vec3 } from "../../sim/pose.ts";
import { CLOSE, OPEN } from "../../sim/robot/action-spaces.ts";
import { box } from "../../sim/shapes.ts";
import { TABLE, type WorldSpec, type WorldState } from "../../sim/spec.ts";
import { standardWorld } from "../../sim/standard-world.ts";
import { circle } from "../outline.ts";
import type { WorldView } from "../places.ts";
import { between, choose, type Random, randomStream } from "../random.ts";
import { type Goal, type Order, RELATIONS, type Scene, type SceneObject, type Target } from "../scene.ts";

/** Bodies, and the objects of the same index. The first two are a group, one of them short and one tall. */
const [SHORT, TALL, SCOOP, HOLDER] = [0, 1, 2, 3];
const HEIGHTS = [0.02, 0.14, 0.04, 0.06];
const REGION = { outline: circle(0.07), floor: 0.005, top: 0.06, flare: 0.01 };
/** At each step, each fact is drawn again with this chance. */
const CHANGE = 0.12;

const OBJECTS = ["cube", "cube", "scoop", "bowl"].map(
  (kind, body): SceneObject => ({
    ...{ name: kind, label: kind, kind, color: "red", body, movingParts: [] },
    outline: circle(body === HOLDER ? 0.1 : 0.02),
    ...(body === HOLDER && {
      inside: REGION,
      surface: REGION,
      parts: { cell: { ...REGION, centre: ORIGIN } },
    }),
  }),
);

function sceneOf(goals: Goal[], order: Order, seed: number): Scene {
  const bodies = HEIGHTS.map((height, i) => ({
    ...{ name: `${i}`, pose: at(ORIGIN), mass: 1, friction: 1, angularDamping: 0, visuals: [] },
    solids: [box([0.04, 0.04, height], [0, 0, height / 2])],
  }));
  const world = standardWorld(bodies);
  return {
    ...{ task: "fingerprint", seed, instruction: "", objects: OBJECTS, goals, order },
    world: { ...world, table: { ...world.table, x: [-1, 1], y: [-1, 1] } },
    exclusions: seed % 2 ? [{ object: SCOOP, relation: "in", destination: HOLDER }] : [],
    perturbation: { name: "none" },
  };
}

/** Between them they have each relation and order, and verb. */
export function syntheticScenes(): Scene[] {
  const group = { sentence: "", objects: [SHORT, TALL] };
  const inHolder: Target = { relation: "in", destination: HOLDER };
  const put = (target: Partial<Target>): Goal => ({ ...group, verb: "put", ...inHolder, ...target });
  const joint = (verb: "open" | "close"): Goal => ({ sentence: "", objects: [SCOOP], verb });
  const tasks: [Goal[], Order][] = [
    [[put({})], "any"],
    [[put({ relation: "on" }), put({ part: "cell" })], "sequence"],
    [[{ ...group, verb: "pour", least: 1, scoop: SCOOP, ...inHolder }], "any"],
    [RELATIONS.map((relation) => put({ relation, destination: SCOOP })), "any"],
    [[joint("open"), put({ relation: "on", destination: "table" }), joint("close")], "milestones"],
    [[{ ...group, verb: "lift" }], "any"],
  ];
  return tasks.map(([goals, order], seed) => sceneOf(goals, order, seed));
}

export class SyntheticWorld implements WorldView {
  readonly spec: WorldSpec;
  readonly controlHz: number;
  readonly #random: Random;
  #poses: Pose[] = HEIGHTS.map(() => at(ORIGIN));
  #supports: number[][] = HEIGHTS.map(() => [TABLE]);
  #fingers: number[][] = [[], []];
  #hand = ORIGIN;
  #speed = 0;
  #spin = 0;
  #share = 0;

  constructor({ world, task, seed }: Scene, controlHz: number) {
    this.spec = world;
    this.controlHz = controlHz;
    this.#random = randomStream(task, seed, "world");
  }

  step(): void {
    const random = this.#random;
    const sometimes = <T>(old: T, draw: () => T): T => (random() < CHANGE ? draw() : old);
    const shift = (most: number): Vec3 => [between(random, -most, most), between(random, -most, most), 0];
    const anyBody = (): number => choose(random, [SHORT, TALL, SCOOP, HOLDER]);
    this.#poses = this.#poses.map((pose, body) =>
      sometimes(pose, () => {
        const lift = choose(random, [0, 0, 1]) * between(random, 0, 0.08);
        const anywhere = add(shift(body === HOLDER ? 0.02 : 0.09), [0, 0, body === HOLDER ? 0 : lift]);
        return at(
          choose(random, [anywhere, add(pose.position, shift(0.015))]),
          fromRotationVector(shift(0.1)),
        );
      }),
    );
    this.#supports = this.#supports.map((below, body) =>
      sometimes(below, () =>
        body === HOLDER
          ? [TABLE]
          : choose(random, [[HOLDER], [HOLDER], [TABLE], [anyBody()], [anyBody(), TABLE]]),
      ),
    );
    this.#fingers = sometimes(this.#fingers, () => {
      const touched = [anyBody()];
      return choose(random, [
        [[], []],
        [touched, []],
        [touched, touched],
      ]);
    });
    this.#hand = sometimes(this.#hand, () =>
      add(choose(random, [this.#hand, this.centreOfMass(anyBody())]), shift(0.04)),
    );
    this.#speed = sometimes(this.#speed, () => between(random, 0, 0.02));
    this.#spin = sometimes(this.#spin, () => between(random, 0, 1));
    this.#share = sometimes(this.#share, () => choose(random, [0, random()]));
  }

  get state(): WorldState {
    const grasping = this.#fingers[1].length > 0;
    const gripper = grasping ? CLOSE : OPEN;
    return {
      robot: { joints: [], hand: at(this.#hand), opening: 0, gripper, grasping },
      bodies: this.#poses,
    };
  }

  centreOfMass = (body: number): Vec3 => add(this.#poses[body].position, [0, 0, HEIGHTS[body] / 2]);
  velocity = (): { linear: Vec3; angular: Vec3 } => ({
    linear: [this.#speed, 0, 0],
    angular: [0, 0, this.#spin],
  });
  openShare = (): number => this.#share;
  fingerContacts = (): number[][] => this.#fingers;
  isTouchedByFinger = (body: number): boolean => this.#fingers[0].includes(body);
  supports = (body: number): number[] => this.#supports[body];
}
