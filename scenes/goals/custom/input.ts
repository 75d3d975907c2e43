// What the module of a user's own goal sees of the true state. It gets copies, so it can change nothing.
import { InputError, suggest } from "../../../sim/errors.ts";
import { UP, yawOf } from "../../../sim/pose.ts";
import { extent } from "../../../sim/shapes.ts";
import { TABLE } from "../../../sim/spec.ts";
import { tiltOf } from "../../lying.ts";
import { isGrasped, type WorldView } from "../../places.ts";
import { bodiesOf, handledBody, isArticulated, type SceneObject } from "../../scene.ts";

/** Metres and radians, in the frame of the robot's base. */
export interface ObjectState {
  name: string;
  kind: string;
  /** Of its centre of mass. */
  position: number[];
  /** A quaternion, xyzw. */
  orientation: number[];
  /** The heading of its own x axis, and the angle between its own up and the world's. */
  yaw: number;
  tilt: number;
  /** The heights of its lowest and its highest point. */
  bottom: number;
  top: number;
  /** The names of what it rests on directly. One of them can be "table". */
  restsOn: string[];
  /** Both fingers squeeze it. */
  grasped: boolean;
  /** A finger touches it. */
  touched: boolean;
  /** For a drawer, lid, knob or button, the share of its travel that it has gone. */
  joint?: number;
}

export interface GoalInput {
  /** The goal's object. A group is asked about one object at a time. */
  object: ObjectState;
  /** Any object, by its name in the task. Those of a group are "NAME 1", "NAME 2" and so on. */
  find(name: string): ObjectState;
  /** The goal's `with`. */
  options: Record<string, unknown>;
  /** What `check` returned as `memory` for this object at the step before. */
  memory?: unknown;
}

function stateOf(world: WorldView, objects: readonly SceneObject[], object: SceneObject): ObjectState {
  const { name, kind, body } = object;
  const [pose, handled] = [world.state.bodies[body], handledBody(object)];
  const { solids, mass } = world.spec.bodies[body];
  const [bottom, top] = extent(solids, pose, UP);
  const nameOf = (below: number): string[] =>
    below === TABLE
      ? ["table"]
      : objects.flatMap((each) => (bodiesOf(each).includes(below) ? [each.name] : []));
  return {
    name,
    kind,
    position: [...(mass === null ? pose.position : world.centreOfMass(body))],
    orientation: [...pose.orientation],
    yaw: yawOf(pose.orientation),
    tilt: tiltOf(pose),
    bottom,
    top,
    restsOn: mass === null ? ["table"] : [...new Set(world.supports(body).flatMap(nameOf))],
    grasped: isGrasped(world, handled),
    touched: world.isTouchedByFinger(handled),
    ...(isArticulated(object) && { joint: world.openShare(handled) }),
  };
}

export function goalInput(
  world: WorldView,
  objects: readonly SceneObject[],
  object: SceneObject,
  given: Pick<GoalInput, "options" | "memory">,
): GoalInput {
  return {
    ...structuredClone(given),
    object: stateOf(world, objects, object),
    find(name) {
      const found = objects.find((each) => each.name.toLowerCase() === String(name).toLowerCase());
      if (found) return stateOf(world, objects, found);
      const names = objects.map((each) => each.name);
      throw new InputError(`there is no object "${name}". ${suggest(String(name), names)}`);
    },
  };
}
