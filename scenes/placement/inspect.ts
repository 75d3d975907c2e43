// Checks a settled layout with physics and the main camera.
import { ID } from "../../sim/camera.ts";
import { toWorld } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { TABLE } from "../../sim/spec.ts";
import { OPEN_SHARE } from "../goals/clauses.ts";
import { planGrasp } from "../grasp.ts";
import { carries } from "../places.ts";
import type { Scene, Thing } from "../scene.ts";
import type { Simulation } from "../simulation.ts";
import { inReach, REACH, referenceCamera } from "./workspace.ts";

/** Of a thing that stands alone, at least this share shows. */
const VISIBLE_SHARE = 0.7;
/** Of a thing that is in, on or under another, at least this many pixels show. */
const VISIBLE_PIXELS = 20;

/** The things that goals move, open or fill. */
function goalThings({ goals, things }: Scene): Thing[] {
  const indices = goals.flatMap((goal) =>
    goal.verb === "put" && goal.destination !== "table" ? [...goal.things, goal.destination] : goal.things,
  );
  return [...new Set(indices)].map((index) => things[index]);
}

/** Whether it neither rests on another thing nor carries one. */
function standsAlone({ world }: Simulation, { body }: Thing): boolean {
  return (
    world.supports(body).every((below) => below === TABLE) &&
    world.spec.bodies.every((_, other) => !world.supports(other).includes(body))
  );
}

function outOfReach(simulation: Simulation, thing: Thing): string | undefined {
  const { world, scene } = simulation;
  const pose = world.state.bodies[thing.base];
  const travel = world.spec.bodies[thing.body].joint?.travel ?? 0;
  const points = thing.handle
    ? [0, travel].map((out) => toWorld(pose, [(thing.handle?.[0] ?? 0) + out, 0, 0]))
    : [pose.position];
  if (!points.every(inReach))
    return `"${thing.name}" is out of reach, which is ${REACH.join(" to ")} m from the robot's base`;
  const moved = scene.goals.some(
    (goal) => goal.verb === "put" && goal.things.some((index) => scene.things[index] === thing),
  );
  const buried = world.spec.bodies.some((_, other) => world.supports(other).includes(thing.body));
  if (moved && !buried && !shutAway(simulation, thing) && planGrasp(world, thing.body)?.clear === false)
    return `the hand has no room to grasp "${thing.name}"`;
  return undefined;
}

const shutAway = ({ world, scene }: Simulation, { body }: Thing): boolean =>
  scene.things.some(
    (other) => other.handle && world.openShare(other.body) < OPEN_SHARE && carries(world, other.body, body),
  );

function hiddenThing(simulation: Simulation, things: Thing[]): Thing | undefined {
  const { spec, state } = simulation.world;
  const rasteriser = new Rasteriser(spec);
  const camera = referenceCamera(spec);
  const everything = rasteriser.ids(state, camera, () => true);
  return things.find((thing) => {
    if (shutAway(simulation, thing)) return false;
    const isIt = (id: number): boolean =>
      id === ID.firstBody + thing.body || id === ID.firstBody + thing.base;
    const count = (ids: Uint8Array): number => ids.reduce((sum, id) => sum + Number(isIt(id)), 0);
    const seen = count(everything);
    return (
      seen < VISIBLE_PIXELS ||
      (standsAlone(simulation, thing) && seen < VISIBLE_SHARE * count(rasteriser.ids(state, camera, isIt)))
    );
  });
}

/** What makes a scene unfit to start from, if anything does. */
export function findFault(simulation: Simulation): string | undefined {
  if (simulation.allAchieved) return "every goal is achieved at the start";
  const things = goalThings(simulation.scene);
  const unreachable = things.map((thing) => outOfReach(simulation, thing)).find(Boolean);
  if (unreachable) return unreachable;
  const hidden = hiddenThing(simulation, things);
  return hidden && `the main camera does not see enough of "${hidden.name}"`;
}
