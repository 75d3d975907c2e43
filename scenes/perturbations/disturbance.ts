import { add, at, ORIGIN, UP } from "../../sim/pose.ts";
import { extent } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";
import { freeSpot } from "../placement/free-spot.ts";
import { placeOf } from "../places.ts";
import { ON_TABLE, type Scene } from "../scene.ts";

/** A goal is undone once it has been achieved for this long: enough to be seen, and less than `RUN_ON_SECONDS`. */
export const SECONDS_BEFORE_UNDOING = 0.5;
const DROP = 0.001;

/** Sets an object down on a free part of the table near where it started, as a passer-by might. */
export function putBack(world: World, { objects, goals }: Scene, object: number): void {
  const { body } = objects[object];
  const { solids, pose } = world.spec.bodies[body];
  const table = placeOf(objects, world.spec, world.state.bodies, ON_TABLE);
  const spot = freeSpot(world, objects, objects[object], table, { near: pose.position });
  // Only one goal is undone, so what another has stood up stays standing.
  const stands = goals.some((goal) => goal.verb === "stand" && goal.objects.includes(object));
  const orientation = stands ? undefined : pose.orientation;
  const [bottom] = extent(solids, at(ORIGIN, orientation), UP);
  world.relocate(body, at(add(spot, [0, 0, DROP - bottom]), orientation));
}
