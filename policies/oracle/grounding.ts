import { planGrasp } from "../../scenes/grasp.ts";
import { outerRadius } from "../../scenes/outline.ts";
import { freeSpot } from "../../scenes/placement/free-spot.ts";
import { graspedBody, type Place, placeOf } from "../../scenes/places.ts";
import type { Destination, Thing } from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { add, length, rotate, scale, subtract, type Vec3 } from "../../sim/pose.ts";
import { AgentFault, type Grounding, type Subgoal } from "../parts.ts";
import { matchPlan, names } from "./plan.ts";
import type { OracleView } from "./view.ts";

const HANDLE_RADIUS = 0.02;
/** A box is no larger than this, so that it is clearly within its container. */
const MAX_BOX_RADIUS = 0.05;

/** Where a drawer's handle is when it is all the way open or shut. */
export function handleEnd(
  { world }: Simulation,
  view: OracleView,
  thing: Thing,
  verb: Subgoal["verb"],
): Vec3 {
  const { joint } = world.spec.bodies[thing.body];
  if (!joint) return view.holdOf(thing);
  const remaining = ((verb === "open" ? 1 : 0) - world.openShare(thing.body)) * joint.travel;
  return add(
    view.holdOf(thing),
    scale(rotate(world.state.bodies[joint.parent].orientation, joint.axis), remaining),
  );
}

/** The place that a subgoal means by a destination: inside it, if it has an inside and the sentence does not say "on". */
export function placeFor({ scene, world }: Simulation, subgoal: Subgoal, destination: Destination): Place {
  const thing = destination === "table" ? undefined : scene.things[destination];
  const onCabinet = thing?.handle !== undefined && / on /.test(subgoal.sentence);
  return placeOf(
    scene.things,
    world.spec,
    world.state.bodies,
    thing?.inside && !onCabinet ? "in" : "on",
    destination,
  );
}

/** Of identical things: the one in the hand, or else the nearest that the hand can get at. */
function chooseAmong({ world }: Simulation, candidates: Thing[]): Thing | undefined {
  const held = candidates.find((thing) => thing.body === graspedBody(world));
  if (held || candidates.length < 2) return held ?? candidates[0];
  const away = (thing: Thing): number =>
    length(subtract(world.centreOfMass(thing.body), world.state.robot.hand.position));
  const nearestFirst = candidates.toSorted((a, b) => away(a) - away(b));
  return nearestFirst.find((thing) => planGrasp(world, thing.body)?.clear) ?? nearestFirst[0];
}

/** The things that could fill a goal and are not yet credited to it or to another. */
function unspent(simulation: Simulation, goal: number): Thing[] {
  const { goals, things } = simulation.scene;
  const { verdicts } = simulation.moment;
  const spent = new Set(
    goals.flatMap((_, i) =>
      i === goal || verdicts[i].achieved
        ? simulation
            .standings(i)
            .filter(({ holds }) => holds)
            .map(({ thing }) => thing)
        : [],
    ),
  );
  const open = simulation
    .standings(goal)
    .filter(({ holds }) => !holds)
    .map(({ thing }) => thing);
  const choices = [open.filter((thing) => !spent.has(thing)), open, goals[goal].things];
  return (choices.find((choice) => choice.length > 0) ?? []).map((thing) => things[thing]);
}

/** What a subgoal's words refer to: through the goal that it serves, or else by name. */
export function referents(
  simulation: Simulation,
  subgoal: Subgoal,
  goalIndex: number | undefined,
): { thing?: Thing; destination?: Destination } {
  const { goals, things } = simulation.scene;
  if (goalIndex !== undefined) {
    const goal = goals[goalIndex];
    return {
      thing: chooseAmong(simulation, unspent(simulation, goalIndex)),
      destination: goal.verb === "put" ? goal.destination : undefined,
    };
  }
  const named = things.findIndex(({ label }) => names(subgoal.destination, label));
  return {
    thing: chooseAmong(
      simulation,
      things.filter(({ label }) => names(subgoal.object, label)),
    ),
    destination: named >= 0 ? named : names(subgoal.destination, "table") ? "table" : undefined,
  };
}

/** Points at the subgoal's object, and boxes a free spot of its destination. */
export function oracleGrounding(simulation: Simulation, view: OracleView): Grounding {
  return {
    ground({ plan, index }) {
      const { scene, world } = simulation;
      const subgoal = plan[index];
      const { thing, destination } = referents(simulation, subgoal, matchPlan(scene, plan)[index]);
      if (!thing) throw new AgentFault(`the plan names "${subgoal.object}", which is not in the scene`);
      const point = view.pointOn(thing);
      if (subgoal.verb !== "put")
        return {
          point,
          box: view.boxAround(handleEnd(simulation, view, thing, subgoal.verb), HANDLE_RADIUS),
        };
      if (destination === undefined)
        throw new AgentFault(`the plan names "${subgoal.destination}", which is not in the scene`);
      const more = plan.slice(index + 1).some((later) => later.destination === subgoal.destination);
      const spot = freeSpot(world, scene.things, thing, placeFor(simulation, subgoal, destination), more);
      return { point, box: view.boxAround(spot, Math.min(MAX_BOX_RADIUS, outerRadius(thing.outline))) };
    },
  };
}
