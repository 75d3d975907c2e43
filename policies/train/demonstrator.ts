// The teacher drives, and is interrupted by noise or by the student, so that its data shows how to recover.

import { between, choose, type Random } from "../../scenes/random.ts";
import { length, subtract } from "../../sim/pose.ts";
import type { Action } from "../../sim/robot/action-spaces.ts";
import type { Move } from "../oracle/hand-controller.ts";
import type { ScriptedPolicy } from "../oracle/scripted.ts";
import { MAX_SHIFT, MAX_TURN } from "../oracle/steering.ts";
import type { Directive, Policy, PolicyObservation } from "../parts.ts";
import { centreOf } from "../prompt.ts";
import { CHUNK, type Sample, sampleOf } from "./sample.ts";

/** Most steps are spent crossing the table, where there is least to learn, so few of those are kept. */
const NEAR = 0.06;
const KEPT_SHARE = { near: 0.7, far: 0.3 };
const SLIP_SHARE = 0.12;
/** The teacher has turned the hand before the wrist camera sees much, so some pushes undo that over the target. */
const TWIST = { share: 0.3, distances: [0.04, 0.2] };

export class Demonstrator implements Policy {
  readonly actionSpace = "ee_delta";
  readonly samples: Sample[] = [];
  readonly #teacher: ScriptedPolicy;
  readonly #student: Policy | undefined;
  readonly #random: Random;
  #directive: Directive | undefined;
  /** Samples whose chunks are still being filled. */
  #open: Sample[] = [];
  #teacherSteps = 0;
  #interruptions = 0;

  constructor(teacher: ScriptedPolicy, random: Random, student?: Policy) {
    this.#teacher = teacher;
    this.#random = random;
    this.#student = student;
  }

  async act(observation: PolicyObservation): Promise<Action[]> {
    const random = this.#random;
    const move = this.#teacher.move(observation.directive);
    if (observation.directive !== this.#directive) this.#open = [];
    this.#directive = observation.directive;
    const action = [...move.shift, move.turn[2], move.gripper];
    const distance = length(subtract(move.target.position, observation.robot.hand.position));
    if (this.#teacherSteps === 0 && this.#interruptions > 0) {
      this.#interruptions--;
      this.#open = [];
      (await this.#sample(observation, move)).actions.push(action);
      return this.#student ? this.#student.act(observation) : this.#noise(move, distance);
    }
    if (this.#teacherSteps === 0) {
      this.#teacherSteps = choose(random, this.#student ? [4, 4, 6] : [4, 6, 8, 12, 20]);
      this.#interruptions = this.#student ? choose(random, [2, 3, 5, 8]) : 1;
    }
    const wanted = this.#open.length === 0 || random() < (distance < NEAR ? KEPT_SHARE.near : KEPT_SHARE.far);
    if (wanted && this.#teacherSteps > 1) this.#open.push(await this.#sample(observation, move));
    for (const { actions } of this.#open) if (actions.length < CHUNK) actions.push(action);
    this.#teacherSteps--;
    return [[...move.shift, ...move.turn, move.gripper]];
  }

  /** A short push in a random direction, smaller near the target. Now and then the gripper acts out of time. */
  #noise({ shift, gripper }: Move, distance: number): Action[] {
    const random = this.#random;
    const yawBy = (turn: number): Action => [0, 0, 0, 0, 0, turn, gripper];
    if (distance > TWIST.distances[0] && distance < TWIST.distances[1] && random() < TWIST.share)
      return Array(choose(random, [3, 5, 8])).fill(yawBy(choose(random, [-MAX_TURN, MAX_TURN])));
    const size = Math.min(MAX_SHIFT, 0.003 + 0.3 * distance) * between(random, 0.2, 1);
    const [x, y, z] = shift.map((part) => 0.6 * part + between(random, -size, size));
    const turn = choose(random, [0.2, 1]) * between(random, -MAX_TURN, MAX_TURN);
    const slip = random() < (gripper < 0 && distance < NEAR ? SLIP_SHARE : SLIP_SHARE / 8);
    return Array(choose(random, slip ? [3, 6, 9] : [1, 2, 3])).fill(
      slip ? [x / 4, y / 4, 0, 0, 0, 0, -gripper] : [x, y, z, 0, 0, turn, gripper],
    );
  }

  async #sample(observation: PolicyObservation, { target }: Move): Promise<Sample> {
    const { marks, phase = "reach" } = observation.directive ?? {};
    if (!marks) throw new Error("the oracles gave no marks");
    const sample = await sampleOf(
      observation,
      phase,
      phase === "reach" ? marks.point : centreOf(marks.box),
      target,
    );
    this.samples.push(sample);
    return sample;
  }
}
