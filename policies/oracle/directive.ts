// Resolves a directive's marks and names to objects and places of the true scene.
import { takesDestination } from "../../scenes/goals/verbs/index.ts";
import { depthInside, outerRadius } from "../../scenes/outline.ts";
import { freeSpot } from "../../scenes/placement/free-spot.ts";
import { cellAt, graspedBody, isSmall, type Place, placeOf } from "../../scenes/places.ts";
import {
  type Destination,
  handledBody,
  holderOf,
  ON_TABLE,
  type SceneObject,
  type Target,
} from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { scale, toLocal, toWorld, type Vec3 } from "../../sim/pose.ts";
import { names } from "../names.ts";
import type { Box, Directive, Subgoal } from "../parts.ts";
import { centreOf } from "../prompt.ts";
import type { OracleContext } from "./context.ts";
import { chooseObject } from "./grounding.ts";

export interface ResolvedDirective {
  object: SceneObject;
  /** For a verb with a destination: the target, and the spot in its frame, so that the spot follows a nudged container. */
  to?: { target: Target; spot: Vec3 };
}

/** Steps in which a spot that is too near the edge is pulled toward the middle. */
const PULL_STEPS = 10;
/** A spot is at least this share of the object's radius from the edge, where the place is large enough. */
const EDGE_SHARE = 0.7;

export const placeFor = ({ scene, world }: Simulation, target: Target): Place =>
  placeOf(scene.objects, world.spec, world.state.bodies, target);

/** A world point in a place's frame, moved away from its edge if need be. */
function spotIn(place: Place, object: SceneObject, point: Vec3): Vec3 {
  const { outline, floor } = place.region;
  for (let step = isSmall(place) ? 0 : PULL_STEPS; step > 0; step--) {
    const [x, y] = scale(toLocal(place.frame, point), step / PULL_STEPS);
    if (depthInside(outline, [x, y, 0]) >= EDGE_SHARE * outerRadius(object.outline)) return [x, y, floor];
  }
  return [0, 0, floor];
}

/** The destination that a box marks: the one that the subgoal names if the box's centre is on it, even if occluded, or else what fills the box. */
function readBox(
  { simulation, view }: OracleContext,
  subgoal: Subgoal,
  box: Box,
  moved: SceneObject,
): ResolvedDirective["to"] {
  const { scene, world } = simulation;
  const read = (destination: Destination): { target: Target; point: Vec3; within: boolean } => {
    const owner = destination === "table" ? undefined : scene.objects[destination];
    const target: Target = {
      destination,
      relation: owner?.inside && !(holderOf(owner) !== owner.body && subgoal.relation === "on") ? "in" : "on",
    };
    const { frame, region } = placeFor(simulation, target);
    const point = view.pointAtHeight(centreOf(box), toWorld(frame, [0, 0, region.floor])[2]);
    target.part = owner && cellAt(owner, world.state.bodies, point);
    return { target, point, within: depthInside(region.outline, toLocal(frame, point)) >= 0 };
  };
  const onTable =
    names(subgoal.destination, undefined) || !["in", "on", undefined].includes(subgoal.relation);
  const named: Destination[] = onTable
    ? [ON_TABLE.destination]
    : scene.objects.flatMap((object, i) =>
        object !== moved && names(subgoal.destination, object) ? [i] : [],
      );
  const { target, point } =
    named.map(read).find(({ within }) => within) ?? read(view.destinationIn(box, moved));
  return { target, spot: spotIn(placeFor(simulation, target), moved, point) };
}

/** Marks take priority over names. Undefined if the directive points at no object. */
export function resolveDirective(
  context: OracleContext,
  directive: Directive,
): ResolvedDirective | undefined {
  const [{ simulation, intents, view }, { subgoal, marks, phase }] = [context, directive];
  const { scene, world } = simulation;
  const intent = marks ? undefined : intents.of(subgoal);
  const held =
    phase === "deliver" ? scene.objects.find((each) => handledBody(each) === graspedBody(world)) : undefined;
  const object =
    held ?? (marks ? view.objectAt(marks.point, subgoal.object) : intent && chooseObject(simulation, intent));
  if (!object || !takesDestination(subgoal.verb)) return object && { object };
  if (marks) return { object, to: readBox(context, subgoal, marks.box, object) };
  if (!intent || !("destination" in intent)) return undefined;
  const place = placeFor(simulation, intent);
  const spot = toLocal(place.frame, freeSpot(world, scene.objects, object, place));
  return { object, to: { target: intent, spot } };
}
