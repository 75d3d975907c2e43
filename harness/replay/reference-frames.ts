// Frames that are kept with a run, to show later whether the renderer still draws the same. They are drawn from the
// recorded states, so a change of physics does not change them.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type EpisodeRecord, keyOfScene } from "../../results/record.ts";
import { episodeName } from "../../results/store/records.ts";
import { writeAtomically } from "../../sim/atomic.ts";
import { cameraView, type Image, square } from "../../sim/camera.ts";
import { InputError, messageOf } from "../../sim/errors.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { CAMERA_NAMES } from "../../sim/spec.ts";
import type { Divergence } from "./replay-record.ts";

/** An episode's picture has a column for each of these shares of its length, and a row for each camera. */
const SHARES = [0, 1 / 3, 2 / 3, 1];
const SIDE = 112;
const [WIDTH, HEIGHT] = [SHARES.length * SIDE, CAMERA_NAMES.length * SIDE];
const MAGENTA = [255, 0, 255];

const pictureName = ({ scene }: EpisodeRecord): string => `${episodeName(keyOfScene(scene))}.png`;
const framesPath = (folder: string, record: EpisodeRecord): string =>
  join(folder, "frames", pictureName(record));

const tilesOf = ({
  steps,
}: EpisodeRecord): { step: number; camera: (typeof CAMERA_NAMES)[number]; rows: number[] }[] =>
  SHARES.flatMap((share, column) =>
    CAMERA_NAMES.map((camera, row) => ({
      step: Math.round(share * (steps.length - 1)),
      camera,
      // The byte offset of each of the tile's pixel rows in the picture.
      rows: Array.from({ length: SIDE }, (_, y) => 3 * ((row * SIDE + y) * WIDTH + column * SIDE)),
    })),
  );

/** Always uses the rasteriser, since Chromium's pixels depend on the machine. */
function draw(record: EpisodeRecord): Image {
  const { world } = record.scene;
  const renderer = rasteriserFor(world);
  const data = new Uint8Array(3 * WIDTH * HEIGHT);
  for (const { step, camera, rows } of tilesOf(record)) {
    const state = record.steps[step];
    const { rgb } = renderer.render(state, cameraView(world, camera, state.robot, square(SIDE)));
    for (const [y, start] of rows.entries()) data.set(rgb.subarray(3 * y * SIDE, 3 * (y + 1) * SIDE), start);
  }
  return { width: WIDTH, height: HEIGHT, data };
}

export async function saveFrames(folder: string, record: EpisodeRecord): Promise<void> {
  const path = framesPath(folder, record);
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, await (await import("../../sim/png.ts")).toPng(draw(record)));
}

/** Returns undefined if no frames were saved. If any differ, writes the old, new and changed pixels to `out`. */
export async function compareFrames(
  folder: string,
  record: EpisodeRecord,
  out: string,
): Promise<Divergence[] | undefined> {
  const path = framesPath(folder, record);
  if (!existsSync(path)) return undefined;
  const { sharp, toPng } = await import("../../sim/png.ts");
  const was = await sharp(path).removeAlpha().toColourspace("srgb").raw().toBuffer().catch(messageOf);
  const now = draw(record).data;
  if (typeof was === "string" || was.length !== now.length)
    throw new InputError(`${path} is damaged. Draw the frames again with --save-frames`);
  const marked = now.map((value) => value >> 2);
  const found = tilesOf(record).flatMap(({ step, camera, rows }): Divergence[] => {
    let [pixels, most] = [0, 0];
    for (const start of rows)
      for (let at = start; at < start + 3 * SIDE; at += 3) {
        const change = Math.max(
          Math.abs(was[at] - now[at]),
          Math.abs(was[at + 1] - now[at + 1]),
          Math.abs(was[at + 2] - now[at + 2]),
        );
        if (change === 0) continue;
        [pixels, most] = [pixels + 1, Math.max(most, change)];
        marked.set(MAGENTA, at);
      }
    const what = `the ${camera} camera's frame differs in ${pixels} of ${SIDE * SIDE} pixels, by up to ${most} of 255`;
    return pixels > 0 ? [{ kind: "frame", step, what }] : [];
  });
  if (found.length > 0) {
    mkdirSync(out, { recursive: true });
    writeFileSync(
      join(out, pictureName(record)),
      await toPng({ width: WIDTH, height: 3 * HEIGHT, data: Buffer.concat([was, now, marked]) }),
    );
  }
  return found;
}
