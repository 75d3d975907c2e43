// Pictures of tasks and kinds, before any episode.

import {
  Canvas,
  INK,
  LINE_HEIGHT,
  saveGrid,
  savePicture,
  shrink,
  wrapText,
} from "../../../results/pictures/canvas.ts";
import { KIND_NAMES, KINDS } from "../../../scenes/catalogue/index.ts";
import { outerRadius } from "../../../scenes/outline.ts";
import { assemble } from "../../../scenes/placement/assemble.ts";
import type { Scene } from "../../../scenes/scene.ts";
import { calibrate, cameraLookingAt, cameraView, type Image, square } from "../../../sim/camera.ts";
import { aboutZ, add, at, ORIGIN, scale, subtract, UP } from "../../../sim/pose.ts";
import { rasteriserFor } from "../../../sim/render/rasteriser-for.ts";
import { restingState } from "../../../sim/robot/kinematics.ts";
import { extent } from "../../../sim/shapes.ts";
import type { CameraSpec, WorldSpec } from "../../../sim/spec.ts";
import { MAIN_VIEW } from "../../../sim/standard-world.ts";

const GAP = 6;

function drawStart(world: WorldSpec, camera: string | CameraSpec, side: number): Image {
  const robot = restingState(world.robot, world.joints);
  const { width, height, rgb } = rasteriserFor(world).render(
    { robot, bodies: world.bodies.map(({ pose }) => pose) },
    typeof camera === "string"
      ? cameraView(world, camera, robot, square(side))
      : calibrate(camera, robot.hand, square(side)),
  );
  return { width, height, data: rgb };
}

const TASK_SIDE = 336;

/** A task as it starts at each of some seeds, with a row for each camera. */
export async function saveTaskPicture(scenes: readonly Scene[], path: string): Promise<void> {
  const heading = wrapText(scenes[0].instruction, scenes.length * TASK_SIDE);
  const top = heading.length * LINE_HEIGHT + GAP;
  const cameras = Object.keys(scenes[0].world.cameras);
  const rowHeight = TASK_SIDE + LINE_HEIGHT + GAP;
  const canvas = new Canvas(GAP + scenes.length * (TASK_SIDE + GAP), top + cameras.length * rowHeight);
  await canvas.writeLines(heading, GAP, GAP / 2);
  for (const [row, camera] of cameras.entries())
    for (const [i, { world, seed }] of scenes.entries()) {
      const [x, y] = [GAP + i * (TASK_SIDE + GAP), top + row * rowHeight];
      canvas.paste(await shrink(drawStart(world, camera, 2 * TASK_SIDE), TASK_SIDE), x, y);
      await canvas.write(`seed ${seed}${row > 0 ? `, ${camera}` : ""}`, x, y + TASK_SIDE, INK.faint);
    }
  await savePicture(canvas, path);
}

const CLOSE_SIDE = 112;
/** Pixels of the main image at 224 px that are shown beside each close-up. */
const CUT_SIDE = 72;
const SPOT = [0.55, 0, 0] as const;

/** A close-up of each kind of object, and beside it the same object as the main camera sees it at 224 px. */
export async function saveKindSheet(path: string): Promise<void> {
  const grid = { columns: 7, width: CLOSE_SIDE + CUT_SIDE + 2 * GAP, height: CLOSE_SIDE + LINE_HEIGHT + GAP };
  await saveGrid(KIND_NAMES, { ...grid, gap: GAP }, path, async (canvas, kind, left, upper) => {
    const objects = [{ name: kind, kind, count: 1, open: false }];
    const task = { id: kind, family: "", instruction: "", kinds: new Map(), objects, goals: [], source: "" };
    const { world } = assemble({ ...task, order: "any" }, 0).scene;
    const [bottom, top] = extent(world.bodies[0].solids, at(ORIGIN), UP);
    for (const body of world.bodies)
      body.pose = at(add(SPOT, [0, 0, -bottom]), aboutZ(KINDS[kind].movingParts ? 0.2 : 1));
    const middle = add(SPOT, [0, 0, (top - bottom) / 2]);
    const pose = cameraLookingAt(add(middle, scale(subtract(MAIN_VIEW.from, MAIN_VIEW.to), 0.9)), middle);
    const span = 2.7 * Math.max(outerRadius(KINDS[kind].outline), (top - bottom) / 2);
    canvas.paste(
      await shrink(drawStart(world, { mount: "world", pose, fov: span / 0.8 }, 3 * CLOSE_SIDE), CLOSE_SIDE),
      left,
      upper,
    );
    const cut = {
      mount: "world",
      pose: cameraLookingAt(MAIN_VIEW.from, middle),
      fov: 2 * Math.atan((Math.tan(world.cameras.main.fov / 2) * CUT_SIDE) / 224),
    } as const;
    canvas.paste(drawStart(world, cut, CUT_SIDE), left + CLOSE_SIDE + 2, upper + CLOSE_SIDE - CUT_SIDE);
    await canvas.write(kind, left, upper + CLOSE_SIDE);
  });
}
