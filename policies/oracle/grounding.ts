import { hasArrived } from "../../scenes/goals/clauses.ts";
import { VERBS } from "../../scenes/goals/verbs/index.ts";
import { planGrasp } from "../../scenes/grasp.ts";
import { CROWD, freeSpot } from "../../scenes/placement/free-spot.ts";
import { graspedBody, isBuried, placeOf } from "../../scenes/places.ts";
import { isPlacement, sameTarget, type Thing } from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { AgentFault } from "../../sim/errors.ts";
import { length, subtract, type Vec3 } from "../../sim/pose.ts";
import type { Grounding } from "../parts.ts";
import { handBox, spotBox } from "./boxes.ts";
import type { Intent, Intents } from "./intents.ts";
import type { OracleView } from "./view.ts";

/** The things that could fill a goal and are not yet in its place or another's. A rule may move on before one is credited. */
function unspent(simulation: Simulation, goal: number): number[] {
  const holding = (i: number): number[] =>
    simulation.standings(i).flatMap((each) => (each.holds.value || hasArrived(each) ? [each.thing] : []));
  const spent = simulation.moment.verdicts.flatMap((verdict, i) =>
    verdict.achieved || hasArrived(verdict) ? holding(i) : [],
  );
  const { things } = simulation.scene.goals[goal];
  const open = things.filter((thing) => !holding(goal).includes(thing));
  return [open.filter((thing) => !spent.includes(thing)), open].find((choice) => choice.length > 0) ?? things;
}

/** Of identical things: the one in the hand, or else the nearest that the hand can get at. */
export function chooseThing(simulation: Simulation, intent: Intent): Thing {
  const { scene, world } = simulation;
  if ("scoop" in intent) return scene.things[intent.scoop];
  const candidates = (intent.goal === undefined ? intent.things : unspent(simulation, intent.goal)).map(
    (thing) => scene.things[thing],
  );
  const held = candidates.find(({ body }) => body === graspedBody(world));
  if (held || candidates.length === 1) return held ?? candidates[0];
  const away = ({ body }: Thing): number =>
    length(subtract(world.centreOfMass(body), world.state.robot.hand.position));
  const nearestFirst = candidates.toSorted((a, b) => away(a) - away(b));
  return (
    nearestFirst.find(({ body }) => !isBuried(world, body) && planGrasp(world, body)?.clear) ??
    nearestFirst[0]
  );
}

/** In a full container the best spot may be on top of a pile, and it stays the best however often that fails. */
const TRIES_OF_A_SPOT = 3;
const SAME_SPOT = 0.01;
const REMEMBERED_SPOTS = 30;

const wornOut = (tried: readonly Vec3[]): Vec3[] =>
  tried.filter((a) => tried.filter((b) => length(subtract(a, b)) < SAME_SPOT).length >= TRIES_OF_A_SPOT);

/** Points at the subgoal's object, and boxes a free spot of its destination. */
export function oracleGrounding(simulation: Simulation, intents: Intents, view: OracleView): Grounding {
  const triedSpots = new Map<Thing, Vec3[]>();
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
      const thing = chooseThing(simulation, intent);
      const point = view.pointOn(thing);
      if (!("destination" in intent))
        return { point, box: handBox(world.spec, VERBS[intent.verb].handGoal(thing, world.spec, bodies)) };
      const alike = (step: Intent | undefined): boolean =>
        step !== undefined && isPlacement(step) && sameTarget(step, intent);
      const crowded = meant.filter(alike).length >= CROWD;
      const tried = triedSpots.get(thing) ?? [];
      const wish = { more: meant.slice(index + 1).some(alike), crowded, shunned: wornOut(tried) };
      const spot = freeSpot(
        world,
        scene.things,
        thing,
        placeOf(scene.things, world.spec, bodies, intent),
        wish,
      );
      if (crowded) triedSpots.set(thing, [...tried, spot].slice(-REMEMBERED_SPOTS));
      return { point, box: spotBox(world.spec, thing, spot) };
    },
  };
}
