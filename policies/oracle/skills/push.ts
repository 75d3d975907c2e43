// Pushes an object to its spot with the closed fingers, a straight stroke at a time.

import { level, pushOrientation, pushPose, pushRoute, RUN_UP } from "../../../scenes/contact/pushing.ts";
import { stepsIn } from "../../../scenes/goals/timing.ts";
import type { PushGoal } from "../../../scenes/goals/verbs/push.ts";
import { isArticulated, isInOrOn, ON_TABLE, type SceneObject } from "../../../scenes/scene.ts";
import {
  add,
  at,
  clamp,
  cross,
  dot,
  length,
  normalize,
  scale,
  subtract,
  toWorld,
  UP,
  type Vec3,
} from "../../../sim/pose.ts";
import { CLOSE } from "../../../sim/robot/action-spaces.ts";
import { placeFor } from "../directive.ts";
import { attempts, comeDownTo, goTo, type Moves, ROUGH, rise, stepTo } from "./moves.ts";
import type { ControlContext, Skill } from "./skill.ts";

/** The most that one step of a stroke moves the hand forward, and sideways, in metres. More would drag the object aside. */
const PUSH_SHIFT = 0.007;
const SIDE_SHIFT = 0.002;
/** A stroke ends this near to its end, and none begins for an object that is this near to its spot. */
const ARRIVED = 0.004;
const NEAR_ENOUGH = 0.012;
/** An object in its place is left alone this far from the spot, which moves a little with each new mark. */
const NEAR_IN_PLACE = 0.05;
/** A stroke is given up once the fingers are this far off the line through the object, or that line has turned by this much. */
const MOST_OFFSET = 0.025;
const LEAST_ALIGNMENT = Math.cos(0.8);
const STROKE_SECONDS = 6;
/** An object that has not come 5 mm nearer in this long is stuck, and the hand takes a new run at it. */
const STUCK = { seconds: 1, metres: 0.005 };
/** An object that has sunk by this much has gone over an edge. */
const FALL = 0.02;

/** Keeps the fingers on the line from `end` through the object's centre of mass, and moves along it. */
function* stroke(context: ControlContext, { body }: SceneObject, end: Vec3): Moves {
  const { world } = context.simulation;
  const toEnd = (): Vec3 => subtract(end, level(world.centreOfMass(body)));
  const first = normalize(toEnd());
  const touch = pushPose(world, body, first, pushOrientation(world, body, first));
  const { orientation } = touch;
  const height = touch.position[2];
  yield* comeDownTo(context, at(subtract(touch.position, scale(first, RUN_UP)), orientation), CLOSE);
  const start = world.centreOfMass(body)[2];
  const distances: number[] = [];
  for (let step = 0; step < stepsIn(STROKE_SECONDS, world.controlHz); step++) {
    const [left, centre] = [length(toEnd()), world.centreOfMass(body)];
    const direction = normalize(toEnd());
    const side = cross(UP, direction);
    const { position } = world.state.robot.hand;
    const offset = dot(subtract(centre, position), side);
    const isAstray = Math.abs(offset) > MOST_OFFSET || dot(direction, first) < LEAST_ALIGNMENT;
    distances.push(left);
    const isStuck = distances[step - stepsIn(STUCK.seconds, world.controlHz)] - left < STUCK.metres;
    if (left < ARRIVED || isAstray || isStuck || centre[2] < start - FALL) break;
    const forward = scale(direction, Math.min(PUSH_SHIFT, left / 2));
    const sideways = scale(side, clamp(offset / 2, -SIDE_SHIFT, SIDE_SHIFT));
    yield {
      ...stepTo(world, at([end[0], end[1], height], orientation), CLOSE),
      shift: add(add(forward, sideways), [0, 0, (height - position[2]) / 2]),
    };
  }
  const back = subtract(world.state.robot.hand.position, scale(first, 2 * RUN_UP));
  yield* goTo(world, at(back, orientation), CLOSE, { tolerance: ROUGH, seconds: 0.3 });
  yield* rise(context, CLOSE);
}

export const push: Skill<PushGoal> = {
  appliesTo: (object) => !isArticulated(object),

  interpret({ sentence, relation, part }, { scene, object, destination }) {
    if (destination === undefined) return undefined;
    const usual = destination !== "table" && scene.objects[destination].inside ? "in" : "on";
    return { verb: "push", objects: [object], sentence, destination, relation: relation ?? usual, part };
  },

  // What it is to end beside has to be in its own place first.
  waitsFor: (goal, other) =>
    "destination" in other && other.objects.some((object) => object === goal.destination),

  prepare(goal, state) {
    state.openUp([goal, ...state.under(goal.objects[0])]);
    if (goal.objects.length === 1) state.places[goal.objects[0]] = isInOrOn(goal.relation) ? goal : ON_TABLE;
  },

  makesOwnApproach: true,
  control: (context) =>
    attempts(context, function* (object, { to }) {
      const { simulation, intent } = context;
      const { world, scene, checker } = simulation;
      if (!to || world.spec.bodies[object.body].mass === null) return;
      const spot = level(toWorld(placeFor(simulation, to.target).frame, to.spot));
      const goal = intent();
      const isInPlace =
        goal && "destination" in goal && checker.put([scene.objects.indexOf(object)], goal)[0].present;
      const away = length(subtract(spot, level(world.centreOfMass(object.body))));
      if (away < (isInPlace ? NEAR_IN_PLACE : NEAR_ENOUGH)) return;
      // With no free route, it goes straight, and shoves what is in the way.
      const [end] = pushRoute(world, scene.objects, object, spot) ?? [spot];
      yield* stroke(context, object, end);
    }),
};
