import { overviewCameras } from "../../sim/camera.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { causeOf } from "../cause.ts";
import { type EpisodeRecord, keyOfScene, nameOf } from "../record.ts";
import { sum } from "../statistics/basics.ts";
import { Canvas, INK, LINE_HEIGHT, savePicture, wrapText } from "./canvas.ts";
import { drawStep } from "./frame.ts";

const SIDE = 224;
const COLUMNS = 5;
const GAP = 6;
const STRIP_HEIGHT = SIDE + LINE_HEIGHT;

const heightOf = ({ scene }: EpisodeRecord): number =>
  LINE_HEIGHT + overviewCameras(scene.world).length * STRIP_HEIGHT + 2 * GAP;

async function drawRow(canvas: Canvas, record: EpisodeRecord, top: number): Promise<void> {
  const { scene, steps, success } = record;
  const cause = causeOf(record);
  const renderer = rasteriserFor(scene.world);
  const outcomeEnd = await canvas.write(
    cause ? `✗ ${cause.type} at step ${cause.step}` : "✓ success",
    GAP,
    top,
    success ? INK.good : INK.bad,
  );
  const nameEnd = await canvas.write(nameOf(keyOfScene(scene)), outcomeEnd + 2 * GAP, top, INK.faint);
  const [first = "", more] = wrapText(scene.instruction, Math.max(SIDE, canvas.width - nameEnd - 4 * GAP));
  await canvas.write(more ? `${first} …` : first, nameEnd + 2 * GAP, top);
  for (let column = 0; column < COLUMNS; column++) {
    const step = Math.round((column * (steps.length - 1)) / (COLUMNS - 1));
    const left = GAP + column * (SIDE + GAP);
    const achieved = steps[step].verdicts.filter((verdict) => verdict.achieved).length;
    for (const [row, camera] of overviewCameras(scene.world).entries()) {
      const y = top + LINE_HEIGHT + row * STRIP_HEIGHT;
      canvas.paste(await drawStep(record, step, renderer, camera, SIDE), left, y);
      const caption = row > 0 ? camera : `step ${step}: ${achieved} of ${scene.goals.length} achieved`;
      await canvas.write(caption, left, y + SIDE, INK.faint);
    }
  }
}

/** For each episode and fixed camera, a strip of frames from the start to the end. */
export async function saveOverview(records: readonly EpisodeRecord[], path: string): Promise<void> {
  const canvas = new Canvas(GAP + COLUMNS * (SIDE + GAP), GAP + sum(records.map(heightOf)));
  let top = GAP;
  for (const record of records) {
    await drawRow(canvas, record, top);
    top += heightOf(record);
  }
  await savePicture(canvas, path);
}
