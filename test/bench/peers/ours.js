// Our side of the benchmark, in a process of its own. It answers worker.js as the peers do.
import { createWriteStream } from "node:fs";
import { createInterface } from "node:readline";
import { expectEpisodes } from "../../../dist/sim/job-length.js";

// As in a worker of any long run. It must be said before Rapier is loaded.
expectEpisodes(Number.POSITIVE_INFINITY);
const { playEpisode, sceneOf } = await import("./episode.js");

const replies = createWriteStream("", { fd: 3 });

for await (const line of createInterface({ input: process.stdin })) {
  const { seed, cameras, shadows, length = 0 } = JSON.parse(line);
  const scene = sceneOf(seed);
  const sampled = [1, Math.floor(length / 2), length - 1];
  const frames = [];
  const keep = (images, step) => sampled.includes(step) && frames.push(images);

  const start = performance.now();
  const { steps, success } = await playEpisode(scene, { shadows, onImages: cameras ? keep : undefined });
  const seconds = (performance.now() - start) / 1000;

  const encoded = frames.map((images) => images.map((image) => Buffer.from(image).toString("base64")));
  replies.write(
    `${JSON.stringify({ steps: steps.length - 1, seconds, placed: success, frames: encoded })}\n`,
  );
}
