// Moves a drawer, a door or a knob along its joint.
import { isGrasped } from "../../../scenes/places.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import { compose, dot, length, normalize, scale, subtract } from "../../../sim/pose.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import type { World } from "../../../sim/world.ts";
import type { Move } from "../hand-controller.ts";
import { pointing } from "./clearance.ts";
import { lettingGo, SHUT, StallWatch, takeHold } from "./fingers.ts";
import { type JointedPart, type JointPlan, leverOf, partPose, planJoint } from "./joint-plan.ts";
import { misalignment, straightTo, travelTo, withdraw } from "./travel.ts";

/** The hand aims this far ahead of the part, in metres and at most in radians. */
const LEAD = [0.025, 0.25];
/** Shares of the travel: how far a part that no goal names is opened, and how far it is moved past a goal's threshold. */
const WIDE_OPEN = 0.97;
const PAST = 0.09;
/** A push starts from this far behind the part, and goes on while the hand is within the second distance of its place. */
const PUSH_GAP = [0.012, 0.05];

/** The share of its travel at which a part is open, or shut, enough. */
function enoughShare({ scene }: Simulation, { body, joint }: JointedPart, opening: boolean): number {
  for (const { predicate } of scene.goals) {
    if (predicate?.type !== "joints" || !predicate.bodies.includes(body)) continue;
    if ((predicate.above === joint.travel > 0) !== opening) continue;
    const threshold = predicate.threshold / joint.travel;
    return opening ? Math.min(Math.max(WIDE_OPEN, threshold), threshold + PAST) : threshold;
  }
  return opening ? WIDE_OPEN : 0;
}

export class JointSkill {
  readonly #world: World;
  readonly #part: JointedPart;
  readonly #sign: number;
  readonly #enough: number;
  readonly #plan: JointPlan | undefined;
  readonly #stall = new StallWatch();
  #isEngaged = false;

  constructor(simulation: Simulation, part: JointedPart, opening: boolean) {
    this.#world = simulation.world;
    this.#part = part;
    this.#sign = opening ? 1 : -1;
    this.#enough = enoughShare(simulation, part, opening);
    this.#plan = planJoint(simulation.world, part, this.#enough);
  }

  move(): Move {
    const [world, part, plan] = [this.#world, this.#part, this.#plan];
    const { hand, gripper, opening } = world.state.robot;
    const isBlocked = this.#stall.update(hand);
    const share = world.openShare(part.body);
    if (!plan || this.#sign * (share - this.#enough) > 0) return lettingGo(world) ?? withdraw(world, OPEN);
    const handAt = (when: number) => compose(partPose(world, part, when), plan.hold);
    const { type, travel } = part.joint;
    const perMetre =
      1 /
      Math.abs(travel) /
      (type === "slide" ? 1 : Math.max(LEAD[0] / LEAD[1], leverOf(part.joint, plan.hold.position)));
    // Fingers that push can slip on, and the lead then counts from where they are.
    const onto = subtract(handAt(share + this.#sign * perMetre * LEAD[0]).position, handAt(share).position);
    const slipped = plan.pushes
      ? Math.max(0, dot(subtract(hand.position, handAt(share).position), normalize(onto)))
      : 0;
    const ahead = Math.min(
      share + this.#sign * (LEAD[0] + slipped) * perMetre,
      Math.max(share, this.#enough + PAST),
    );
    const onward = straightTo(hand, handAt(ahead), CLOSE);
    if (!plan.pushes) {
      // The fingers chatter on a stiff part, and have lost it only if they shut or open.
      const isBetween =
        gripper === CLOSE &&
        opening > SHUT &&
        length(subtract(hand.position, handAt(share).position)) < PUSH_GAP[1];
      this.#isEngaged = isBetween && (this.#isEngaged || isGrasped(world, part.body));
      return this.#isEngaged ? onward : takeHold(world, handAt(share), isBlocked);
    }

    const start = handAt(share - this.#sign * PUSH_GAP[0] * perMetre);
    const back = scale(pointing(start), -1);
    const away = length(subtract(hand.position, start.position));
    this.#isEngaged =
      away < PUSH_GAP[1] &&
      (this.#isEngaged || isBlocked || (misalignment(hand, start, back) < 0.004 && away < PUSH_GAP[0]));
    if (this.#isEngaged) return onward;
    // Fingers that shut beside what they have just set down would take it along.
    const move = travelTo(world, start, back, CLOSE);
    return gripper === OPEN && misalignment(hand, start, back) > 0.05
      ? (lettingGo(world) ?? { ...move, gripper: OPEN })
      : move;
  }
}
