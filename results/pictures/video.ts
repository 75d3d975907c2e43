import { extname } from "node:path";
import type { Renderer } from "../../sim/render/renderer.ts";
import { causeOf } from "../cause.ts";
import { type EpisodeRecord, keyOfScene, nameOf } from "../record.ts";
import { Canvas, INK, LINE_HEIGHT, saveAnimation, wrapText } from "./canvas.ts";
import { drawStep } from "./frame.ts";

const WIDTH = 690;
const GAP = 6;
const REASON_WIDTH = 130;
const MP4 = { framesASecond: 30, quantizer: 24, keyframeInterval: 40 };
const FRAMES_A_SECOND = 10;
/** The encoders of GIF and WebP take all frames at once, so a longer episode gets fewer a second. */
const MAX_FRAMES = 300;
const LAST_FRAME_MILLISECONDS = 1500;

async function drawFrame(record: EpisodeRecord, step: number, renderer: Renderer): Promise<Canvas> {
  const { scene, steps, success } = record;
  const { verdicts, directive } = steps[step];
  const heading = wrapText(scene.instruction, WIDTH - 3 * GAP);
  // The cameras share the width in a near-square grid, so more of them do not multiply the encoder's memory.
  const cameras = Object.keys(scene.world.cameras);
  const columns = Math.ceil(cameras.length / Math.floor(Math.sqrt(cameras.length)));
  const side = Math.floor((WIDTH - GAP) / columns) - GAP;
  const captioned = cameras.length > 2;
  const rowHeight = side + (captioned ? LINE_HEIGHT : 0) + GAP;
  const imagesTop = heading.length * LINE_HEIGHT + GAP;
  const listTop = imagesTop + Math.ceil(cameras.length / columns) * rowHeight;
  const height = listTop + (scene.goals.length + 1) * LINE_HEIGHT + GAP;
  // An MP4's sides must be even.
  const canvas = new Canvas(WIDTH, height + (height % 2));
  await canvas.writeLines(heading, GAP, GAP / 2);
  for (const [i, camera] of cameras.entries()) {
    const [left, top] = [GAP + (i % columns) * (side + GAP), imagesTop + Math.floor(i / columns) * rowHeight];
    canvas.paste(await drawStep(record, step, renderer, camera, side), left, top);
    if (captioned) await canvas.write(camera, left, top + side, INK.faint, left + side);
  }
  const current = scene.goals.findIndex(
    ({ sentence }, i) => sentence === directive?.subgoal.sentence && !verdicts[i].achieved,
  );
  for (const [i, { achieved, reason }] of verdicts.entries()) {
    const top = listTop + i * LINE_HEIGHT;
    const right = canvas.width - REASON_WIDTH;
    if (i === current) canvas.band(top, LINE_HEIGHT, INK.current);
    await canvas.write(
      `${achieved ? "●" : "○"} ${scene.goals[i].sentence}`,
      GAP,
      top,
      achieved ? INK.good : INK.text,
      right - GAP,
    );
    await canvas.write(achieved ? "achieved" : reason, right, top, achieved ? INK.good : INK.faint);
  }
  const outcome = step < steps.length - 1 ? "" : success ? ": success" : `: ${causeOf(record)?.type}`;
  // An imported task's id would fill the line. The instruction above says the same, so only its suite is named.
  const task = scene.world.imported ? scene.task.split("/")[0] : scene.task;
  await canvas.write(
    `${nameOf({ ...keyOfScene(scene), task })}, step ${step}${outcome}`,
    GAP,
    listTop + verdicts.length * LINE_HEIGHT,
    INK.faint,
  );
  return canvas;
}

async function saveMp4(record: EpisodeRecord, renderer: Renderer, path: string): Promise<void> {
  const { encodeClip, Mp4File } = await import("./mp4.ts");
  const last = record.steps.length - 1;
  const stride = Math.ceil(record.controlHz / MP4.framesASecond);
  const fps = record.controlHz / stride;
  const count = Math.ceil(last / stride) + Math.ceil((fps * LAST_FRAME_MILLISECONDS) / 1000);
  const file = await Mp4File.create(path, fps);
  try {
    let ending: Canvas | undefined;
    for (let from = 0; from < count; from += MP4.keyframeInterval) {
      const frames: Canvas[] = [];
      for (let i = from; i < Math.min(count, from + MP4.keyframeInterval); i++) {
        if (i * stride >= last) ending ??= await drawFrame(record, last, renderer);
        frames.push(ending ?? (await drawFrame(record, i * stride, renderer)));
      }
      await file.add(await encodeClip(frames, MP4));
    }
  } catch (thrown) {
    await file.abandon();
    throw thrown;
  }
  await file.close();
}

async function saveGifOrWebp(record: EpisodeRecord, renderer: Renderer, path: string): Promise<void> {
  const last = record.steps.length - 1;
  const stride = Math.max(Math.ceil(record.controlHz / FRAMES_A_SECOND), Math.ceil(last / MAX_FRAMES));
  const frames: Canvas[] = [];
  for (let step = 0; step < last; step += stride) frames.push(await drawFrame(record, step, renderer));
  const milliseconds = frames.map(() => Math.round((1000 * stride) / record.controlHz));
  frames.push(await drawFrame(record, last, renderer));
  await saveAnimation(frames, [...milliseconds, LAST_FRAME_MILLISECONDS], path);
}

/** An episode in real time: every camera, the prompt, and each subgoal's state. The path's ending gives the format. */
export const saveVideo = (record: EpisodeRecord, renderer: Renderer, path: string): Promise<void> =>
  (extname(path).toLowerCase() === ".mp4" ? saveMp4 : saveGifOrWebp)(record, renderer, path);
