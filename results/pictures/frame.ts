import { drawPrompt } from "../../policies/prompt.ts";
import { cameraView, type Image, square } from "../../sim/camera.ts";
import type { Renderer } from "../../sim/render/renderer.ts";
import type { EpisodeRecord } from "../record.ts";
import { shrink } from "./canvas.ts";

/** Frames are drawn this many times too large and shrunk, which smooths their edges. */
const OVERSAMPLING = 2;

/** A recorded step as a camera saw it, with the prompt on the main one. It needs no physics. */
export async function drawStep(
  { scene, steps }: EpisodeRecord,
  step: number,
  renderer: Renderer,
  camera: string,
  side: number,
): Promise<Image> {
  const { robot, bodies, directive } = steps[step];
  const { width, height, rgb } = await renderer.render(
    { robot, bodies },
    cameraView(scene.world, camera, robot, square(OVERSAMPLING * side)),
  );
  const image = await shrink({ width, height, data: rgb }, side);
  if (camera === "main" && directive?.marks) drawPrompt(image, directive.marks, directive.phase);
  return image;
}
