import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { expect, test } from "vitest";
import { replay } from "../../harness/index.ts";
import { INK } from "../../results/pictures/canvas.ts";
import { linesOf } from "../support/cli.js";
import { needChromium } from "../support/outside.js";
import { sharedRun } from "../support/shared-runs.js";

/** Runs in the page. Counts the pixels of the crosshair's green in the pictures, and of the achieved subgoal's under them. */
async function watch(base64) {
  const video = document.createElement("video");
  const until = (event) =>
    new Promise((resolve, reject) => {
      video.addEventListener(event, resolve, { once: true });
      video.onerror = () => reject(new Error(video.error.message));
    });
  video.src = `data:video/mp4;base64,${base64}`;
  await until("loadeddata");
  const { videoWidth: width, videoHeight: height, duration } = video;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  const greens = (top, rows, lead) => {
    const { data } = context.getImageData(0, top, width / 2, rows);
    return data.filter((value, i) => i % 4 === 1 && value > data[i - 1] + lead && value > data[i + 1] + 20)
      .length;
  };
  const moments = [];
  for (const time of [0.01, duration - 0.01]) {
    video.currentTime = time;
    await until("seeked");
    context.drawImage(video, 0, 0);
    const paper = [...context.getImageData(width - 4, 2, 1, 1).data].slice(0, 3);
    moments.push({ crosshair: greens(0, 360, 100), achieved: greens(height - 50, 50, 30), paper });
  }
  return { duration, moments };
}

test("loading the encoder leaves the process's handling of errors as it was", async () => {
  const counts = () =>
    ["uncaughtException", "unhandledRejection"].map((event) => process.listenerCount(event));
  const before = counts();
  await import("../../results/pictures/mp4.ts");
  expect(counts()).toEqual(before);
});

test("--video writes an MP4 by default, which Chromium plays in real time", async (context) => {
  const executablePath = needChromium(context);
  const { out } = await sharedRun(
    "--task cube-in-bowl --policy scripted --seeds 1 --control-hz 10 --workers 1",
  );
  const { video } = await replay(out, { video: true, workers: 1 });
  expect(video).toMatch(/cube-in-bowl_1\.mp4$/);
  const bytes = readFileSync(video);
  // H.264's baseline profile, which every player has, and which is always yuv420p.
  expect(bytes[bytes.lastIndexOf("avcC") + 5]).toBe(66);

  const browser = await chromium.launch({ executablePath });
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const { duration, moments } = await page.evaluate(watch, bytes.toString("base64"));
  const [first, last] = moments;
  expect(duration).toBeCloseTo(linesOf(out)[0].steps / 10 + 1.5, 2);
  expect(first.crosshair).toBeGreaterThan(50 + last.crosshair);
  expect([first.achieved, last.achieved > 50]).toEqual([0, true]);
  for (const [i, value] of first.paper.entries()) expect(Math.abs(value - INK.paper[i])).toBeLessThan(4);
});
