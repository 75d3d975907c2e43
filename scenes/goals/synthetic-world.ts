// A world in which poses, contacts and speeds are drawn at random, so that every clause of the goal rules comes into play.
// It serves the rules' fingerprint alone. Any change here gives another fingerprint, as a change of the rules does.

import {
  AXES,
  aboutAxis,
  add,
  at,
  fromRotationVector,
  multiply,
  ORIGIN,
  type Pose,
  type Vec3,
} from "../../sim/pose.ts";
import { CLOSE, OPEN } from "../../sim/robot/action-spaces.ts";
import { TABLE, type WorldSpec, type WorldState } from "../../sim/spec.ts";
import type { WorldView } from "../places.ts";
import { between, choose, type Random, randomStream } from "../random.ts";
import {
  HEIGHTS,
  HOLDER,
  type Ranges,
  SCOOP,
  SHORT,
  type SyntheticEpisode,
  TALL,
} from "./synthetic-episodes.ts";

/** At each step, each fact is drawn again with this chance. */
const CHANGE = 0.12;

export class SyntheticWorld implements WorldView {
  readonly spec: WorldSpec;
  readonly controlHz: number;
  readonly #random: Random;
  readonly #ranges: Ranges;
  #poses: Pose[] = HEIGHTS.map(() => at(ORIGIN));
  #supports: number[][] = HEIGHTS.map(() => [TABLE]);
  #fingers: number[][] = [[], []];
  #hand = ORIGIN;
  #speed = 0;
  #spin = 0;
  #shares = HEIGHTS.map(() => 0);

  constructor({ scene: { world, task, seed }, ranges }: SyntheticEpisode, controlHz: number) {
    this.#ranges = ranges;
    this.spec = world;
    this.controlHz = controlHz;
    this.#random = randomStream(task, seed, "world");
  }

  step(): void {
    const random = this.#random;
    const { sideways, upward, tilt, flip } = this.#ranges;
    const sometimes = <T>(old: T, draw: () => T): T => (random() < CHANGE ? draw() : old);
    const shift = (most: number): Vec3 => [between(random, -most, most), between(random, -most, most), 0];
    const anyBody = (): number => choose(random, [SHORT, TALL, SCOOP, HOLDER]);
    this.#poses = this.#poses.map((pose, body) =>
      sometimes(pose, () => {
        const lift = choose(random, [0, 0, 1]) * between(random, 0, upward);
        const anywhere = add(shift(body === HOLDER ? 0.02 : sideways), [0, 0, body === HOLDER ? 0 : lift]);
        const roll = aboutAxis(AXES[0], random() < flip ? Math.PI : 0);
        return at(
          choose(random, [anywhere, add(pose.position, shift(0.015))]),
          multiply(fromRotationVector(shift(tilt)), roll),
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
    this.#shares = this.#shares.map((share) =>
      sometimes(share, () => choose(random, [0, random(), between(random, 0.6, 1)])),
    );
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
  openShare = (body: number): number => this.#shares[body];
  fingerContacts = (): number[][] => this.#fingers;
  isTouchedByFinger = (body: number): boolean => this.#fingers[0].includes(body);
  supports = (body: number): number[] => this.#supports[body];
}
