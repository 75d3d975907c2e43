// The rows of `objects`: frames of an episode, with each object's class and key points.
import { observe } from "../../../scenes/observation.ts";
import { referenceCamera } from "../../../scenes/placement/workspace.ts";
import { handleAt, placeOf } from "../../../scenes/places.ts";
import type { Scene } from "../../../scenes/scene.ts";
import { project } from "../../../sim/camera.ts";
import { jointShare } from "../../../sim/joints.ts";
import { toPng } from "../../../sim/png.ts";
import { type Pose, toWorld, type Vec3, yawOf } from "../../../sim/pose.ts";
import type { CONFIGS } from "../datasets/columns.ts";
import { originColumns, type RowInput } from "../datasets/origin.ts";
import { cameraPictures } from "../datasets/own-cameras.ts";
import type { Row } from "../datasets/parquet.ts";
import { toImageSide, View } from "../datasets/view.ts";
import { FRAMES_PER_EPISODE } from "./frames.ts";

/** An object's origin, the middle of its floor or top, and its handle, in the world. */
function keyPoints({ objects, world }: Scene, bodies: readonly Pose[], index: number) {
  const object = objects[index];
  const pose = bodies[object.body];
  const relation = object.inside ? "in" : "on";
  const { frame, region } = placeOf(objects, world, bodies, { relation, destination: index });
  const [part] = object.movingParts;
  const joint = part && world.bodies[part.body].joint;
  const opening = joint && jointShare(joint, pose, bodies[part.body]);
  const handles =
    opening === undefined ? [] : [opening, 0, 1].map((share) => handleAt(object, world, pose, share));
  return { pose, floor: toWorld(frame, [0, 0, region.floor]), opening, handles };
}

/** The first `count` of the frames that are evenly spread over an episode. */
export async function objectRows(input: RowInput, count: number): Promise<Row<typeof CONFIGS.objects>[]> {
  const { record, provenance, renderer, side } = input;
  const { scene, steps } = record;
  const camera = referenceCamera(scene.world);
  const pixelOf = (point?: Vec3): number[] | undefined => toImageSide(point && project(camera, point), side);
  const spacing = (steps.length - 1) / (FRAMES_PER_EPISODE - 1);
  const origin = originColumns(scene, provenance);
  const rows = [];
  for (const step of new Set(Array.from({ length: count }, (_, i) => Math.round(i * spacing)))) {
    const view = new View(scene, steps[step], renderer);
    const observation = observe(scene, step, steps[step], renderer);
    const objects = scene.objects.map(({ kind, color }, i) => {
      const { pose, floor, opening, handles } = keyPoints(scene, steps[step].bodies, i);
      const { box, share } = view.visibility(i, "main");
      const [handle, shut, open] = handles.map(pixelOf);
      return {
        kind,
        color,
        box: toImageSide(box, side),
        visibility: share,
        position: pose.position,
        yaw: yawOf(pose.orientation),
        point: pixelOf(pose.position),
        floor_point: pixelOf(floor),
        opening,
        handle_point: handle,
        handle_shut_point: shut,
        handle_open_point: open,
      };
    });
    rows.push({
      ...origin,
      id: `${origin.id}_${step}`,
      step,
      image_main: await toPng(await observation.image("main", side)),
      ...(await cameraPictures(scene.world, observation, side)),
      objects,
      arm: provenance.arm,
    });
  }
  return rows;
}
