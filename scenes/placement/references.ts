// "The leftmost" is decided once, at the start: identical objects trade places until the one that a goal names is there.
import { project } from "../../sim/camera.ts";
import type { Pose } from "../../sim/pose.ts";
import type { WorldSpec } from "../../sim/spec.ts";
import { handledBody } from "../scene.ts";
import { type Extreme, extremesOf } from "../task/task.ts";
import type { Assembly } from "./assemble.ts";
import { referenceCamera } from "./workspace.ts";

/** The axis of the main image, and the sign, along which each is greatest. */
export const DIRECTIONS: Record<Extreme, [axis: number, sign: number]> = {
  leftmost: [0, -1],
  rightmost: [0, 1],
  backmost: [1, -1],
  frontmost: [1, 1],
};
/** Pixels by which it must lead the next, so that the reference is unambiguous. */
const MIN_LEAD_PIXELS = 14;

/** How far toward an extreme a pose lies, in pixels of the main image. */
export function towards(extreme: Extreme, world: WorldSpec, { position }: Pose): number {
  const [axis, sign] = DIRECTIONS[extreme];
  return sign * project(referenceCamera(world), position)[axis];
}

/** The poses after those swaps, or a message that says which reference is ambiguous. */
export function resolveReferences(
  { task, scene, groups }: Assembly,
  poses: readonly Pose[],
): Pose[] | string {
  const swapped = [...poses];
  for (const [object, group] of groups.entries()) {
    const bodies = group.map((object) => handledBody(scene.objects[object]));
    for (const [rank, extreme] of extremesOf(task, object).entries()) {
      const along = (body: number): number => towards(extreme, scene.world, swapped[body]);
      const [first, second] = bodies.toSorted((a, b) => along(b) - along(a));
      if (along(first) - along(second) < MIN_LEAD_PIXELS || bodies.indexOf(first) < rank)
        return `none of "${task.objects[object].name}" is clearly the ${extreme}`;
      [swapped[first], swapped[bodies[rank]]] = [swapped[bodies[rank]], swapped[first]];
    }
  }
  return swapped;
}
