// Reads a directive as things and places of the true scene.

import { depthInside, outerRadius } from "../../scenes/outline.ts";
import { freeSpot } from "../../scenes/placement/free-spot.ts";
import { graspedBody, type Place } from "../../scenes/places.ts";
import type { Destination, Thing } from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { scale, toLocal, toWorld, type Vec3 } from "../../sim/pose.ts";
import type { Directive } from "../parts.ts";
import { placeFor, referents } from "./grounding.ts";
import { centreOf, type OracleView } from "./view.ts";

export interface Errand {
  thing: Thing;
  /** For `put`: the destination, and the spot in its frame, so that the spot follows a nudged container. */
  to?: { destination: Destination; spot: Vec3 };
}

/** Steps in which a spot that is too near the edge is pulled toward the middle. */
const PULL_STEPS = 10;
/** A spot is at least this share of the thing's radius from the edge, where the place is large enough. */
const EDGE_SHARE = 0.7;

function keptInside({ region }: Place, thing: Thing, spot: Vec3): Vec3 {
  for (let step = PULL_STEPS; step > 0; step--) {
    const [x, y] = scale(spot, step / PULL_STEPS);
    if (depthInside(region.outline, [x, y, 0]) >= EDGE_SHARE * outerRadius(thing.outline))
      return [x, y, region.floor];
  }
  return [0, 0, region.floor];
}

/** Marks decide, and names count only without them. Nothing, if the directive points at no thing. */
export function readErrand(
  simulation: Simulation,
  view: OracleView,
  { subgoal, marks, phase }: Directive,
): Errand | undefined {
  const { scene, world } = simulation;
  const named = marks ? undefined : referents(simulation, subgoal, undefined);
  const held = phase === "deliver" ? scene.things.find(({ body }) => body === graspedBody(world)) : undefined;
  const thing = held ?? (marks ? view.thingAt(marks.point, subgoal.object) : named?.thing);
  if (!thing || subgoal.verb !== "put") return thing && { thing };
  const destination = marks ? view.destinationIn(marks.box, subgoal.destination, thing) : named?.destination;
  if (destination === undefined) return undefined;
  const place = placeFor(simulation, subgoal, destination);
  const floor = toWorld(place.frame, [0, 0, place.region.floor])[2];
  const spot = marks
    ? view.pointAtHeight(centreOf(marks.box), floor)
    : freeSpot(world, scene.things, thing, place, false);
  return { thing, to: { destination, spot: keptInside(place, thing, toLocal(place.frame, spot)) } };
}
