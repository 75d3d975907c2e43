// Follows a scene's goals through time: which hold, which are credited, and whether the order is kept.

import { type Goal, leastOf, type Scene } from "../scene.ts";
import { type Check, type Checker, type History, KEEPING_REASONS } from "./clauses.ts";
import { type Delivery, followDelivery, isDelivered } from "./delivery.ts";
import { breaksOrder } from "./order.ts";
import { type GoalPool, isFinal, type PoolSlot, slotsOf } from "./pools.ts";
import { HOLD_SECONDS, stepsIn } from "./timing.ts";
import { endsInHand, VERBS, verbOf } from "./verbs/index.ts";
import { forbiddenButtons, pressMargin } from "./verbs/press.ts";
import { type GoalLabel, REASONS, type ReasonAndMargin } from "./verdict.ts";

/** A debounced boolean: it changes only once the instant check has disagreed with it for `HOLD_SECONDS`. */
interface Latch {
  value: boolean;
  streak: number;
}

/** The state of one object with respect to one pool of goals. */
export interface ObjectStatus extends ReasonAndMargin {
  object: number;
  holds: Latch;
  /** It is in the place, even if a finger touches it, so it counts toward a surplus. */
  present: Latch;
  /** For a goal with a destination. */
  delivery?: Delivery;
  history?: History;
}

/** Never changed once made, so a fork can share it. */
export interface GoalState {
  /** For each pool, its objects: first those that hold, then the others, nearest first. */
  statuses: ObjectStatus[][];
  verdicts: GoalLabel[];
  orderBroken: boolean;
  /** The excluded objects that are where they must not end, and the buttons that are down but were not asked for. */
  excludedInPlace: number[];
  /** Of the objects that have to be moved with a tool, those that a finger has ever touched. */
  handled: number[];
}

/** Whether an episode that ended in this state would be a success. */
export const isSuccess = ({ verdicts, orderBroken, excludedInPlace }: GoalState): boolean =>
  verdicts.every(({ achieved }) => achieved) && !orderBroken && excludedInPlace.length === 0;

function latch(now: boolean, before: Latch | undefined, holdSteps: number): Latch {
  return !before || now === before.value || before.streak + 1 >= holdSteps
    ? { value: now, streak: 0 }
    : { value: before.value, streak: before.streak + 1 };
}

function debounce(
  { reason, margin, present = false, history }: Check,
  before: ObjectStatus | undefined,
  holdSteps: number,
  object: number,
  delivery?: Delivery,
): ObjectStatus {
  const now = before?.holds.value ? KEEPING_REASONS.includes(reason) : reason === "ok";
  // A grasp counts at once, so an object that has to be let go is never credited in the gripper.
  const holds = latch(now, before?.holds, reason === "grasped" ? 1 : holdSteps);
  const settling = reason === "ok" && !holds.value;
  return {
    reason: settling ? "settling" : reason,
    margin: settling ? holds.streak - holdSteps : margin,
    holds,
    present: latch(present, before?.present, holdSteps),
    history,
    object,
    delivery,
  };
}

const nearestFirst = (a: ObjectStatus, b: ObjectStatus): number =>
  Number(b.holds.value) - Number(a.holds.value) ||
  REASONS.indexOf(b.reason) - REASONS.indexOf(a.reason) ||
  b.margin - a.margin ||
  a.object - b.object;

export class GoalTracker {
  readonly slots: PoolSlot[];
  readonly #scene: Scene;
  readonly #pools: GoalPool[];
  readonly #movedByTool: number[];
  readonly #forbiddenButtons: number[];
  readonly #controlHz: number;

  constructor(scene: Scene, controlHz: number) {
    this.#scene = scene;
    this.#controlHz = controlHz;
    this.slots = slotsOf(scene);
    this.#forbiddenButtons = forbiddenButtons(scene);
    this.#pools = [...new Set(this.slots.map((slot) => slot.pool))];
    this.#movedByTool = [...new Set(scene.goals.flatMap((goal) => ("scoop" in goal ? goal.objects : [])))];
  }

  /** The status of each object that could fill a goal. */
  statuses(state: GoalState, goal: number): ObjectStatus[] {
    return state.statuses[this.#pools.indexOf(this.slots[goal].pool)];
  }

  #status(checker: Checker, goal: Goal, object: number, check: Check, before?: ObjectStatus): ObjectStatus {
    const holdSteps = stepsIn(verbOf(goal).holdSeconds ?? HOLD_SECONDS, this.#controlHz);
    if (!("destination" in goal)) return debounce(check, before, holdSteps, object);
    // An object that bounces within its place has not left it.
    const hops = check.falling && (!before || before.delivery?.there);
    const there = Boolean(check.present || before?.holds.value || hops);
    const context = { checker, scene: this.#scene, goal, object };
    const delivery = followDelivery(context, there, before?.delivery);
    const judged: Check =
      KEEPING_REASONS.includes(check.reason) && !isDelivered(goal, delivery)
        ? { ...check, reason: VERBS[goal.verb].undelivered, margin: 0 }
        : check;
    return debounce(judged, before, holdSteps, object, delivery);
  }

  /** The state after one more control step, or with no `before`, the state at the start. */
  update(checker: Checker, before?: GoalState): GoalState {
    const handled = this.#movedByTool.filter(
      (object) => before?.handled.includes(object) || checker.touchedByFinger(object),
    );
    const context = { checker, scene: this.#scene, pools: this.#pools, handled };
    const statuses = this.#pools.map(({ goal }, p) => {
      const was = (object: number): ObjectStatus | undefined =>
        before?.statuses[p].find((status) => status.object === object);
      return verbOf(goal)
        .check(goal, { ...context, historyOf: (object) => was(object)?.history })
        .map((check, i) => this.#status(checker, goal, goal.objects[i], check, was(goal.objects[i])))
        .sort(nearestFirst);
    });
    const { order, exclusions, objects } = this.#scene;
    const pressed = this.#forbiddenButtons.filter(
      (button) => before?.excludedInPlace.includes(button) || pressMargin(checker, objects[button]) >= 0,
    );
    const excludedInPlace = exclusions
      .filter((exclusion) => checker.put([exclusion.object], exclusion)[0].present)
      .map(({ object }) => object)
      .concat(pressed);
    const orderBroken = before?.orderBroken ?? false;
    const state: GoalState = { statuses, verdicts: [], orderBroken, excludedInPlace, handled };
    this.slots.forEach(({ pool, rank }, goal) => {
      const members = this.statuses(state, goal);
      const surplus = members.filter(({ holds, present }) => holds.value || present.value).length - pool.size;
      const final = isFinal({ pool, rank });
      const least = leastOf(pool.goal);
      const spoiled = !least && final && rank === pool.size - 1 && surplus > 0;
      const decisive = members[least ? least - 1 : rank];
      const was = before?.verdicts[goal];
      // A lift lingers after its object is let go, long enough for an earlier goal to settle. That must not gain it.
      const lingers = endsInHand(pool.goal) && !was?.achieved && decisive.reason !== "ok";
      const holds = decisive.holds.value && !spoiled && !lingers;
      const inTurn = order === "any" || state.verdicts.every((earlier) => earlier.achieved);
      const achieved = was?.achieved ? holds || !final : holds && inTurn;
      const { reason, margin }: ReasonAndMargin = spoiled
        ? { reason: "surplus", margin: -surplus }
        : holds && !achieved
          ? { reason: "out-of-turn", margin: 0 }
          : decisive;
      if (was && breaksOrder(order, was, { holds, reason }, inTurn)) state.orderBroken = true;
      state.verdicts.push({ holds, achieved, reason, margin });
    });
    return state;
  }
}
