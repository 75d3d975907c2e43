import { hasArrived } from "../../scenes/goals/clauses.ts";
import { customSpot } from "../../scenes/goals/custom/answers.ts";
import { VERBS } from "../../scenes/goals/verbs/index.ts";
import { planGrasp } from "../../scenes/grasp.ts";
import { CROWD, freeSpot } from "../../scenes/placement/free-spot.ts";
import { graspedBody, isBuried, placeOf } from "../../scenes/places.ts";
import { handledBody, isPlacement, type SceneObject, sameTarget } from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { AgentFault } from "../../sim/errors.ts";
import { length, subtract, type Vec3 } from "../../sim/pose.ts";
import { handBox, spotBox } from "../boxes.ts";
import type { Grounding } from "../parts.ts";
import type { OracleContext } from "./context.ts";
import type { Intent } from "./intents.ts";

/** The objects that could fill a goal and are not yet in its place or another's. A rule may move on before one is credited. */
function unusedObjects(simulation: Simulation, goal: number): number[] {
  const holding = (i: number): number[] =>
    simulation.statuses(i).flatMap((each) => (each.holds.value || hasArrived(each) ? [each.object] : []));
  const spent = simulation.trueState.verdicts.flatMap((verdict, i) =>
    verdict.achieved || hasArrived(verdict) ? holding(i) : [],
  );
  const { objects } = simulation.scene.goals[goal];
  const open = objects.filter((object) => !holding(goal).includes(object));
  const unused = open.filter((object) => !spent.includes(object));
  return [unused, open].find((choice) => choice.length > 0) ?? objects;
}

/** Of identical objects: the one in the hand, or else the nearest that the hand can get at. */
export function chooseObject(simulation: Simulation, intent: Intent): SceneObject {
  const { scene, world } = simulation;
  if ("scoop" in intent) return scene.objects[intent.scoop];
  const choices = intent.goal === undefined ? intent.objects : unusedObjects(simulation, intent.goal);
  const candidates = choices.map((object) => scene.objects[object]);
  const held = candidates.find((each) => handledBody(each) === graspedBody(world));
  if (held || candidates.length === 1) return held ?? candidates[0];
  const away = (each: SceneObject): number =>
    length(subtract(world.centreOfMass(handledBody(each)), world.state.robot.hand.position));
  const nearestFirst = candidates.toSorted((a, b) => away(a) - away(b));
  const isReachable = (body: number): boolean => !isBuried(world, body) && !!planGrasp(world, body)?.clear;
  return nearestFirst.find((each) => isReachable(handledBody(each))) ?? nearestFirst[0];
}

/** In a full container the best spot may be on top of a pile, and it stays the best however often that fails. */
const TRIES_OF_A_SPOT = 3;
const SAME_SPOT = 0.01;
const REMEMBERED_SPOTS = 30;

const overusedSpots = (tried: readonly Vec3[]): Vec3[] =>
  tried.filter((a) => tried.filter((b) => length(subtract(a, b)) < SAME_SPOT).length >= TRIES_OF_A_SPOT);

/** Points at the subgoal's object, and boxes a free spot of its destination. */
export function oracleGrounding({ simulation, intents, view }: OracleContext): Grounding {
  const triedSpots = new Map<SceneObject, Vec3[]>();
  return {
    ground({ plan, index }) {
      const { scene, world } = simulation;
      const { bodies } = world.state;
      const meant = plan.map((step) => intents.of(step));
      const intent = meant[index];
      if (!intent)
        throw new AgentFault(
          `the plan's step "${plan[index].sentence}" names something that is not in the scene`,
        );
      const object = chooseObject(simulation, intent);
      const point = view.pointOn(object);
      const named = intent.verb === "custom" && customSpot(world, scene.objects, intent, object);
      if (named) return { point, box: spotBox(world.spec, object, named) };
      if (!("destination" in intent))
        return { point, box: handBox(world.spec, VERBS[intent.verb].handGoal(object, world.spec, bodies)) };
      const alike = (step: Intent | undefined): boolean =>
        step !== undefined && isPlacement(step) && sameTarget(step, intent);
      const crowded = meant.filter(alike).length >= CROWD;
      const tried = triedSpots.get(object) ?? [];
      const wish = { more: meant.slice(index + 1).some(alike), crowded, shunned: overusedSpots(tried) };
      const place = placeOf(scene.objects, world.spec, bodies, intent);
      const spot = freeSpot(world, scene.objects, object, place, wish);
      if (crowded) triedSpots.set(object, [...tried, spot].slice(-REMEMBERED_SPOTS));
      return { point, box: spotBox(world.spec, object, spot) };
    },
  };
}
