// The boxes that a grounding draws, in pixels of the main image.
import { outerRadius } from "../scenes/outline.ts";
import { referenceCamera } from "../scenes/placement/workspace.ts";
import type { SceneObject } from "../scenes/scene.ts";
import { project } from "../sim/camera.ts";
import { AXES, aboutZ, add, rotate, scale, type Vec3 } from "../sim/pose.ts";
import type { WorldSpec } from "../sim/spec.ts";
import type { Box } from "./parts.ts";

const HAND_RADIUS = 0.02;
/** A box is no larger than this, so that it is clearly within its container. */
const MAX_BOX_RADIUS = 0.05;

/** The box, centred on a point, that a level disc around the point fills. */
function boxAround(world: WorldSpec, point: Vec3, radius: number): Box {
  const camera = referenceCamera(world);
  const [x, y] = project(camera, point);
  const [front, side] = [AXES[0], AXES[1]].map((axis) =>
    project(camera, add(point, scale(rotate(aboutZ(world.frontHeading ?? 0), axis), radius))),
  );
  const halfWidth = Math.hypot(x - side[0], y - side[1]);
  const halfHeight = Math.abs(y - front[1]);
  return [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];
}

export const spotBox = (world: WorldSpec, object: Pick<SceneObject, "outline">, spot: Vec3): Box =>
  boxAround(world, spot, Math.min(MAX_BOX_RADIUS, outerRadius(object.outline)));

/** Where the hand will be, for a goal that has no destination. */
export const handBox = (world: WorldSpec, point: Vec3): Box => boxAround(world, point, HAND_RADIUS);
