// A question's pictures, and whether they show what its answer depends on.

import { Canvas, INK } from "../../../results/pictures/canvas.ts";
import { observe } from "../../../scenes/observation.ts";
import { inFrame, REFERENCE_SIDE, referenceCamera } from "../../../scenes/placement/workspace.ts";
import { bodiesOf, type Scene } from "../../../scenes/scene.ts";
import { ID, type Pixel, project } from "../../../sim/camera.ts";
import { sharp, toPng } from "../../../sim/png.ts";
import { Rasteriser } from "../../../sim/render/raster/rasteriser.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import type { WorldState } from "../../../sim/spec.ts";
import { View } from "../datasets/view.ts";
import { targetsUnder } from "../plans/moves.ts";
import type { ObjectPoint } from "./draft.ts";
import { pointOf } from "./prove.ts";
import type { AddedObject } from "./scene-edit.ts";

/** An added object must fill this many pixels at 224 px. */
const LEAST_PIXELS = 35;
/** An added object that stands alone must not seem to be under another. One that holds or is in another shows less. */
const LEAST_SHARE = { alone: 0.9, touching: 0.3 };
/** In a shadow, white looks grey, orange brown and yellow olive. */
const PALE = ["white", "orange", "yellow"];
const MOST_SHADED = 0.5;
/** A pixel that keeps less than this share of its level is in a shadow. */
const SHADED = 0.85;
/** The least distance between two marks, in pixels at 224 px. */
const MARK_GAP = 12;
/** Marks are drawn at this size, which their font is made for. */
const MARKED_SIDE = 448;
const MARK_RADIUS = 9;

const pixelOf = (scene: Scene, { bodies }: WorldState, mark: ObjectPoint): Pixel =>
  project(referenceCamera(scene.world), pointOf(scene, bodies, mark));

/** Returns a function that gives the share of a body's visible pixels that are in shadow. */
function shadedShares({ world }: Scene, state: WorldState): (body: number) => number {
  const [lit, plain] = [true, false].map((shadows) =>
    new Rasteriser(world, { shadows }).render(state, referenceCamera(world)),
  );
  const [shown, shaded] = [0, 1].map(() => new Uint32Array(ID.firstBody + world.bodies.length));
  for (const [pixel, id] of plain.ids.entries()) {
    shown[id]++;
    if (lit.rgb[3 * pixel] < SHADED * plain.rgb[3 * pixel]) shaded[id]++;
  }
  return (body) => shaded[ID.firstBody + body] / shown[ID.firstBody + body];
}

export function isLegible(
  scene: Scene,
  state: WorldState,
  additions: readonly AddedObject[],
  marks: readonly ObjectPoint[],
): boolean {
  const view = new View(scene, state);
  const under = scene.objects.map((_, object) => targetsUnder(scene, state.bodies, object)[0]?.destination);
  const shaded = shadedShares(scene, state);
  const shows = ({ hidden, color }: AddedObject, object: number): boolean => {
    const { pixels, share, box } = view.visibility(object, "main");
    if (hidden || !box) return Boolean(hidden) && pixels === 0;
    const touching = under[object] !== undefined || under.includes(object);
    return (
      pixels >= LEAST_PIXELS &&
      share >= LEAST_SHARE[touching ? "touching" : "alone"] &&
      box.every((edge) => edge > 0 && edge < REFERENCE_SIDE) &&
      !(PALE.includes(color) && shaded(scene.objects[object].body) > MOST_SHADED)
    );
  };
  const pixels = marks.map((mark) => pixelOf(scene, state, mark));
  const isClear = ({ object }: ObjectPoint, i: number): boolean =>
    inFrame(pixels[i], MARK_GAP / 2) &&
    bodiesOf(scene.objects[object]).includes(view.bodyAt(pixels[i])) &&
    pixels.slice(0, i).every(([x, y]) => Math.hypot(x - pixels[i][0], y - pixels[i][1]) >= MARK_GAP);
  return additions.every(shows) && marks.every(isClear);
}

/** A PNG file, with the marks numbered from 1. */
export async function picture(
  scene: Scene,
  state: WorldState,
  marks: readonly ObjectPoint[],
  renderer: Renderer,
  side: number,
): Promise<Buffer> {
  const observation = observe(scene, 0, state, renderer);
  if (marks.length === 0) return toPng(await observation.image("main", side));
  const canvas = new Canvas(MARKED_SIDE, MARKED_SIDE);
  canvas.paste(await observation.image("main", MARKED_SIDE), 0, 0);
  for (const [i, mark] of marks.entries()) {
    const [x, y] = pixelOf(scene, state, mark).map((value) =>
      Math.round((value * MARKED_SIDE) / REFERENCE_SIDE),
    );
    canvas.disc(x, y, MARK_RADIUS, INK.text);
    canvas.disc(x, y, MARK_RADIUS - 1.5, INK.paper);
    await canvas.write(String(i + 1), x - 4, y - MARK_RADIUS - 1);
  }
  return sharp(await toPng(canvas))
    .resize(side, side)
    .png()
    .toBuffer();
}
