// Scores a predicted plan against a row's own, with no physics. The measures are GroundedPlanBench's, and the thresholds ours.
import {
  type GroundedAction,
  type Layout,
  movesOf,
  type ResolvedAction,
  resolveActions,
} from "./grounded.ts";
import { sideGoalsAt, startOf } from "./moves.ts";
import { solves } from "./symbolic.ts";

/** All that it takes to judge, and to execute, a plan for one row. */
export interface PlanKey extends Layout {
  reference: GroundedAction[];
}

export interface Judgement {
  success: boolean;
  /** How many of the reference's actions the plan has, in any order. All of them, if it succeeds in another way. */
  recalled: number;
}

/** Equal for two actions that do the same. Identical objects are alike, but a second grasp of one is not a first of another. */
function signatures({ scene }: Layout, readings: readonly ResolvedAction[]): string[] {
  const grasps = new Map<number, number>();
  const groupOf = (object: number): number =>
    scene.goals.find(({ objects }) => objects.includes(object))?.objects[0] ?? object;
  let held: number | undefined;
  return readings.map((reading) => {
    if (reading.verb === "place") {
      const { spot } = reading.site;
      const [side] = spot && held !== undefined ? sideGoalsAt(scene, startOf(scene), held, spot) : [];
      const { relation, destination, part } = side ?? reading.site;
      return `place ${relation} ${destination} ${part}`;
    }
    const { verb, object, loose } = reading;
    held = object;
    if (object === undefined || loose) return "nothing";
    if (verb !== "grasp") return `${verb} ${groupOf(object)}`;
    grasps.set(object, (grasps.get(object) ?? 0) + 1);
    return `grasp ${groupOf(object)} ${grasps.get(object)}`;
  });
}

export function judgePlan(key: PlanKey, actions: readonly GroundedAction[]): Judgement {
  const { scene } = key;
  const [wanted, said] = [key.reference, actions].map((each) => resolveActions(key, each));
  const moves = movesOf(said);
  const needed = new Set([
    ...scene.goals.flatMap(({ objects }) => objects),
    ...movesOf(wanted).map(({ object }) => object),
  ]);
  const success =
    moves.reduce((count, { verb }) => count + (verb === "put" ? 2 : 1), 0) === said.length &&
    !said.some((reading) => "loose" in reading && reading.loose) &&
    moves.every(({ verb, object }) => verb !== "put" || needed.has(object)) &&
    solves(scene, moves);
  const left = signatures(key, said);
  const found = signatures(key, wanted).filter(
    (each) => left.includes(each) && left.splice(left.indexOf(each), 1),
  );
  return { success, recalled: success ? wanted.length : found.length };
}
