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
const WIDTH = GAP + COLUMNS * (SIDE + GAP);
const STRIP_HEIGHT = SIDE + LINE_HEIGHT;

const heightOf = ({ scene }: EpisodeRecord): number =>
  LINE_HEIGHT + overviewCameras(scene.world).length * STRIP_HEIGHT + 2 * GAP;

async function drawRow(record: EpisodeRecord): Promise<Canvas> {
  const canvas = new Canvas(WIDTH, heightOf(record));
  const { scene, steps, success } = record;
  const cause = causeOf(record);
  const renderer = rasteriserFor(scene.world);
  const outcomeEnd = await canvas.write(
    cause ? `✗ ${cause.type} at step ${cause.step}` : "✓ success",
    GAP,
    0,
    success ? INK.good : INK.bad,
  );
  const nameEnd = await canvas.write(nameOf(keyOfScene(scene)), outcomeEnd + 2 * GAP, 0, INK.faint);
  const [first = "", more] = wrapText(scene.instruction, Math.max(SIDE, canvas.width - nameEnd - 4 * GAP));
  await canvas.write(more ? `${first} …` : first, nameEnd + 2 * GAP, 0);
  for (let column = 0; column < COLUMNS; column++) {
    const step = Math.round((column * (steps.length - 1)) / (COLUMNS - 1));
    const left = GAP + column * (SIDE + GAP);
    const achieved = steps[step].verdicts.filter((verdict) => verdict.achieved).length;
    for (const [row, camera] of overviewCameras(scene.world).entries()) {
      const y = LINE_HEIGHT + row * STRIP_HEIGHT;
      canvas.paste(await drawStep(record, step, renderer, camera, SIDE), left, y);
      const caption = row > 0 ? camera : `step ${step}: ${achieved} of ${scene.goals.length} achieved`;
      await canvas.write(caption, left, y + SIDE, INK.faint);
    }
  }
  return canvas;
}

/** For each episode and fixed camera, a strip of frames from the start to the end. It holds one record at a time. */
export async function saveOverview(records: Iterable<EpisodeRecord>, path: string): Promise<void> {
  const rows: Canvas[] = [];
  for (const record of records) rows.push(await drawRow(record));
  const canvas = new Canvas(WIDTH, GAP + sum(rows.map(({ height }) => height)));
  let top = GAP;
  for (const row of rows) {
    canvas.paste(row, 0, top);
    top += row.height;
  }
  await savePicture(canvas, path);
}
