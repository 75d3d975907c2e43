// Checks a settled layout with physics and the main camera.

import { ID, project } from "../../sim/camera.ts";
import { jointPose } from "../../sim/joints.ts";
import { openWorld } from "../../sim/open-world.ts";
import { compose, toLocal } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { TABLE } from "../../sim/spec.ts";
import { contactFault } from "../contact/faults.ts";
import { isTooWideToStand } from "../contact/righting.ts";
import { OPEN_SHARE } from "../goals/clauses.ts";
import { hasSpot } from "../goals/custom/answers.ts";
import { verbOf } from "../goals/verbs/index.ts";
import { jointsFor, maxGraspWidth, planGrasp } from "../grasp.ts";
import { planHangingGrasp } from "../hanging.ts";
import { depthInside, distanceTo, footprint, outerRadius } from "../outline.ts";
import { hasPegs } from "../pegs.ts";
import { carries, handleEnds, isBuried, placeOf } from "../places.ts";
import {
  bodiesOf,
  handledBody,
  handledFor,
  hasId,
  holderOf,
  isArticulated,
  isInOrOn,
  isPlacement,
  type SceneObject,
} from "../scene.ts";
import type { Simulation } from "../simulation.ts";
import { freeSpot } from "./free-spot.ts";
import { inFrame, inReach, isOnTable, referenceCamera } from "./workspace.ts";

/** Of an object that stands alone, at least this share shows. */
const VISIBLE_SHARE = 0.7;
/** Of an object that is in, on or under another, at least this many pixels show. */
const VISIBLE_PIXELS = 20;

/** Metres of room that a goal such as `left_of` needs around its spot. */
const BESIDE_CLEARANCE = 0.015;
/** And that the arm needs beside a rack, since its elbow drifts in the course of an episode. */
const RACK_CLEARANCE = 0.03;

/** The objects that goals move, open, fill or scoop from. */
function goalObjects({ scene: { goals, objects }, world }: Simulation): SceneObject[] {
  const holding = (beans: number[]): number[] =>
    [...objects.keys()].filter(
      (i) =>
        objects[i].inside && beans.some((bean) => carries(world, holderOf(objects[i]), objects[bean].body)),
    );
  const indices = goals.flatMap((goal) => [
    ...handledFor(goal),
    ...("scoop" in goal ? holding(goal.objects) : []),
    ...("destination" in goal && goal.destination !== "table" ? [goal.destination] : []),
  ]);
  return [...new Set(indices)].map((index) => objects[index]);
}

/** Whether it neither rests on another object nor carries one. */
function standsAlone({ world }: Simulation, object: SceneObject): boolean {
  const body = handledBody(object);
  // A stove carries things on its hob, and not on the knob that the hand takes.
  const bearer = object.inside ? body : object.body;
  return world.supports(body).every((below) => below === TABLE) && !isBuried(world, bearer);
}

function outOfReach(simulation: Simulation, object: SceneObject): string | undefined {
  const { world, scene } = simulation;
  const { robot } = world.spec;
  const pose = world.state.bodies[object.body];
  const points = isArticulated(object) ? handleEnds(object, world.spec, pose) : [pose.position];
  if (!points.every((point) => inReach(robot, point)))
    return `"${object.name}" is out of reach, which for the ${robot.name} is ${robot.reach.join(" to ")} m from its base`;
  const moved = scene.goals.some(
    (goal) =>
      !["handle", "nothing"].includes(verbOf(goal).grasps) &&
      (goal.verb !== "custom" || hasSpot(goal)) &&
      handledFor(goal).some((index) => scene.objects[index] === object),
  );

  if (!moved || isBuried(world, object.body) || isShutIn(simulation, object)) return undefined;
  const isToStand = scene.goals.some(
    ({ verb, objects }) => verb === "stand" && objects.some((index) => scene.objects[index] === object),
  );
  const grasp = !(isToStand && isTooWideToStand(world, object.body)) && planGrasp(world, object.body);
  if (!grasp)
    return `"${object.name}" is wider than the gripper can take, which is ${Math.round(1000 * maxGraspWidth(robot.gripper))} mm`;
  if (!grasp.clear) return `the hand has no room to grasp "${object.name}"`;
  return undefined;
}

const isShutIn = ({ world, scene }: Simulation, object: SceneObject): boolean =>
  scene.objects.some(
    (other) =>
      isArticulated(other) &&
      world.openShare(handledBody(other)) < OPEN_SHARE &&
      carries(world, holderOf(other), handledBody(object)),
  );

function pixelsOf(object: SceneObject, ids: Uint8Array): number {
  let pixels = 0;
  for (const body of bodiesOf(object)) {
    const id = ID.firstBody + body;
    for (let i = 0; i < ids.length; i++) if (ids[i] === id) pixels++;
  }
  return pixels;
}

function hiddenObject(simulation: Simulation, objects: SceneObject[]): SceneObject | undefined {
  const { spec, state } = simulation.world;
  const rasteriser = new Rasteriser(spec);
  const camera = referenceCamera(spec);
  const everything = rasteriser.ids(state, camera, () => true);
  return objects.find((object) => {
    if (isShutIn(simulation, object)) return false;
    const isIt = (id: number): boolean => hasId(object, id);
    const seen = pixelsOf(object, everything);
    return (
      seen < VISIBLE_PIXELS ||
      (standsAlone(simulation, object) &&
        seen < VISIBLE_SHARE * pixelsOf(object, rasteriser.ids(state, camera, isIt)))
    );
  });
}

/** An object that the hand can grasp now, but not once the drawers and lids are open. */
function blockedByOpening({ scene, world }: Simulation): string | undefined {
  const { bodies } = world.spec;
  if (!bodies.some(({ joint }) => joint)) return undefined;
  const opened = openWorld({
    ...world.spec,
    bodies: bodies.map((body) =>
      body.joint
        ? { ...body, pose: compose(bodies[body.joint.parent].pose, jointPose(body.joint, 1)) }
        : body,
    ),
  });
  const moved = scene.goals.flatMap((goal) =>
    verbOf(goal).grasps === "object" ? goal.objects.map((object) => scene.objects[object]) : [],
  );
  const blocked = moved.find(
    ({ body }) =>
      world.supports(body).includes(TABLE) && !isBuried(world, body) && !planGrasp(opened, body)?.clear,
  );
  opened.free();
  return blocked && `an open drawer or lid leaves no room to grasp "${blocked.name}"`;
}

/** A goal to one side of something must not hold by chance, and needs a spot that the hand can put the object on. */
function besideFault(simulation: Simulation): string | undefined {
  const { scene, world } = simulation;
  for (const [i, goal] of scene.goals.entries()) {
    if (!isPlacement(goal) || isInOrOn(goal.relation)) continue;
    if (simulation.statuses(i).some(({ margin }) => margin > -BESIDE_CLEARANCE))
      return `"${goal.sentence}" holds from the start, or nearly`;
    const moved = scene.objects[goal.objects[0]];
    const place = placeOf(scene.objects, world.spec, world.state.bodies, goal);
    const spot = freeSpot(world, scene.objects, moved, place);
    const gaps = scene.objects
      .filter((object) => object !== moved)
      .map(
        (object) =>
          distanceTo(footprint(object.outline, world.state.bodies[object.body]), spot) -
          outerRadius(moved.outline),
      );
    const inside = depthInside(place.region.outline, toLocal(place.frame, spot));
    if (
      !inReach(world.spec.robot, spot) ||
      !isOnTable(world.spec, spot, outerRadius(moved.outline)) ||
      !inFrame(project(referenceCamera(world.spec), spot)) ||
      Math.min(inside, ...gaps) < BESIDE_CLEARANCE
    )
      return `there is no room to ${goal.sentence}`;
  }
  return undefined;
}

/** An object that is to be hung needs a grasp from which the arm gets to a peg. */
function hangingFault(simulation: Simulation): string | undefined {
  const { scene, world } = simulation;
  const blocked = [...new Set(scene.goals)].find((goal) => {
    if (goal.verb !== "hang") return false;
    const { pegs = [] } = placeOf(scene.objects, world.spec, world.state.bodies, goal);
    return goal.objects
      .map((object) => scene.objects[object])
      .some(
        (object) =>
          !isBuried(world, object.body) &&
          !isShutIn(simulation, object) &&
          !planHangingGrasp(world, object.body, pegs),
      );
  });
  return blocked && `the arm has no way to ${blocked.sentence}`;
}

/** A rack is tall enough to be in the way of the arm's links, where the hand itself has room. */
function blockedByRack({ scene, world }: Simulation): string | undefined {
  const racks = scene.objects.filter(({ body }) => hasPegs(world.spec.bodies[body])).map(({ body }) => body);
  if (racks.length === 0) return undefined;
  const blocked = scene.goals
    .flatMap((goal) => (verbOf(goal).grasps === "object" ? goal.objects.map((i) => scene.objects[i]) : []))
    .find(({ body }) => {
      const grasp = planGrasp(world, body);
      return (
        grasp &&
        world
          .armOverlaps(jointsFor(world.spec.robot, grasp), RACK_CLEARANCE)
          .some((other) => racks.includes(other))
      );
    });
  return blocked && `a rack keeps the arm from "${blocked.name}"`;
}

/** What makes a scene unfit to start from, if anything does. `fetched` has what starts far out brought within reach. */
export function findFault(simulation: Simulation, fetched = simulation): string | undefined {
  if (simulation.allAchieved) return "every goal is achieved at the start";
  const [excluded] = simulation.trueState.excludedInPlace;
  if (excluded !== undefined)
    return `"${simulation.scene.objects[excluded].name}" starts where it is not allowed to end`;
  const objects = goalObjects(simulation);
  const unreachable =
    objects.map((object) => outOfReach(fetched, object)).find(Boolean) ??
    besideFault(simulation) ??
    contactFault(fetched) ??
    hangingFault(fetched) ??
    blockedByRack(fetched) ??
    blockedByOpening(fetched);
  if (unreachable) return unreachable;
  const hidden = hiddenObject(simulation, objects);
  return hidden && `the main camera does not see enough of "${hidden.name}"`;
}
