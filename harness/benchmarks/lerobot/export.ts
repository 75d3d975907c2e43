import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../../results/statistics/basics.ts";
import { readRecord } from "../../../results/store/records.ts";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import { VERSIONS } from "../../versions.ts";
import { lerobotCard } from "../datasets/card.ts";
import { CARD, checkNoOverwrite, staged } from "../datasets/folder.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Source, Sources } from "../export/sources.ts";
import { withWorkers } from "../export/workers.ts";
import { LerobotWriter } from "./writer.ts";

/** A worker draws this many pixels of each camera in one call, so that a long episode takes no more memory. */
const PIECE_PIXELS = 1e7;

function* piecesOf(
  episodes: readonly Source[],
  side: number,
): Generator<Source & { steps: [number, number] }> {
  const size = Math.ceil(PIECE_PIXELS / (side * side));
  for (const episode of episodes)
    for (let from = 0; from < episode.key.steps; from += size)
      yield { ...episode, steps: [from, Math.min(from + size, episode.key.steps)] };
}

/** All episodes of a dataset have the same features, so a camera that some task lacks is left out. */
function sharedCameras(episodes: readonly Source[], observer: Observer): string[] {
  const tasks = new Map(episodes.map((each) => [`${each.folder}/${each.key.task}`, each]));
  const lists = [...tasks.values()].map(({ folder, key }) =>
    Object.keys(readRecord(folder, key).scene.world.cameras),
  );
  return [...new Set(lists.flat())].filter((camera) => {
    const shared = lists.every((list) => list.includes(camera));
    if (!shared) observer.onNote?.(`The camera "${camera}" is left out, since not every task has it`);
    return shared;
  });
}

export async function exportLerobot(
  sources: Sources,
  options: Checked<"lerobot">,
  observer: Observer,
): Promise<ExportResult> {
  const { out, imageSize: side = REFERENCE_SIDE, successes, promptImage, text } = options;
  checkNoOverwrite(out);
  const episodes = sources.episodes.filter(
    ({ key }) => key.steps > 0 && (!successes || key.outcome === "success"),
  );
  if (episodes.length === 0)
    throw new InputError(`no episode of the runs ${successes ? "is a success" : "has an action"}`);
  const firsts = [...new Map(episodes.map((each) => [each.folder, each])).values()].map(
    ({ folder, key }) => ({ folder, ...readRecord(folder, key) }),
  );
  const [{ actionSpace, controlHz: fps, scene }] = firsts;
  const { robot } = scene.world;
  if (firsts.some((run) => run.actionSpace !== actionSpace || run.controlHz !== fps))
    throw new InputError(
      `a dataset has one action space and one rate, but ${firsts.map((run) => `${run.folder} has ${run.actionSpace} at ${run.controlHz} Hz`).join(", and ")}`,
    );
  const unmarked = firsts.find(({ steps }) => !steps[0].directive?.marks);
  if (promptImage && unmarked)
    throw new InputError(`--prompt-image: the policy of ${unmarked.folder} was shown no marks`);

  const images = [...sharedCameras(episodes, observer), ...(promptImage ? ["prompt"] : [])];
  const mostSubgoals = episodes.reduce((most, { key }) => Math.max(most, key.subgoals), 0);
  const rows = sum(episodes.map(({ key }) => key.steps));
  // LeRobot looks for meta/ first, so that goes in last.
  await staged(out, ["data", CARD, "meta"], (stage) =>
    withWorkers(rows, side, options, async ({ pool, draw }) => {
      const writer = new LerobotWriter(stage, { robot, fps, actionSpace, images, side, mostSubgoals, text });
      const drawn = pool.inOrder(piecesOf(episodes, side), async (piece) => ({
        ...piece.key,
        ...(await draw("drawFrames", { ...piece, images })),
      }));
      let done = 0;
      observer.onProgress?.(0, rows);
      for await (const { frames, ...episode } of drawn) {
        for (const frame of frames) writer.add(episode, frame);
        done += frames.length;
        observer.onProgress?.(done, rows);
      }
      writer.close();
      const settings = { successes: Boolean(successes), text };
      writeFileSync(
        join(stage, CARD),
        lerobotCard({ version: VERSIONS.tableloop, runs: sources.runs, settings }),
      );
    }),
  );
  return { out, rows, episodes: episodes.length, splits: { train: rows } };
}
