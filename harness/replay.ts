import { extname, join } from "node:path";
import { z } from "zod";
import { byKey, type EpisodeKey, type EpisodeResult } from "../results/record.ts";
import type { Divergence } from "../results/replay.ts";
import { episodeName, readRecord } from "../results/store/records.ts";
import { readManifest, readResults } from "../results/store/run-folder.ts";
import { strictObject } from "../scenes/task/yaml-file.ts";
import { InputError, suggest } from "../sim/errors.ts";
import type { RendererName } from "../sim/render/renderer.ts";
import type { Observer } from "./observer.ts";
import { checkOptions, FIELDS, type RunOptions } from "./setup/options.ts";
import { parseSeeds } from "./setup/seeds.ts";
import { VERSIONS } from "./versions.ts";
import { Pool } from "./workers/pool.ts";

/** `task`, `seeds` and `perturb` choose among the run's episodes. */
export interface ReplayOptions
  extends Pick<RunOptions, "task" | "seeds" | "perturb" | "renderer" | "workers"> {
  /** Also animate the first chosen episode: into this .gif or .webp file, or if true, into the run folder. */
  video?: string | boolean;
}

export interface ReplayResult {
  /** How many episodes were chosen. */
  episodes: number;
  /** The first difference, in order of task, seed and step, or null if every episode repeats. */
  divergence: (EpisodeKey & Divergence) | null;
  video: string | null;
}

const { task, seeds, perturb, renderer, workers } = FIELDS;
const videoFile = z.string().refine((path) => [".gif", ".webp"].includes(extname(path).toLowerCase()), {
  error: ({ input }) => `"${input}" should end in .gif or .webp`,
});
const schema = strictObject({
  task,
  seeds,
  perturb,
  renderer,
  workers,
  video: z.union([z.boolean(), videoFile]).optional(),
});

function chooseEpisodes(folder: string, options: z.output<typeof schema>): EpisodeResult[] {
  const manifest = readManifest(folder);
  const ids = manifest.tasks.map(({ id }) => id);
  const unknown = options.task?.find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw new InputError(`${folder} has no task "${unknown}". ${suggest(unknown, ids)}`);
  const wanted = options.seeds === undefined ? undefined : new Set(parseSeeds(options.seeds));
  const chosen = readResults(folder).filter(
    (result) =>
      result.outcome !== "error" &&
      (options.task?.includes(result.task) ?? true) &&
      (wanted?.has(result.seed) ?? true) &&
      (options.perturb?.some((name) => name === "all" || name === result.perturbation) ?? true),
  );
  if (chosen.length === 0)
    throw new InputError(
      `${folder} has no finished episode among those chosen. Its seeds are ${manifest.settings.seeds}`,
    );
  return chosen.sort(byKey);
}

async function findDivergence(
  folder: string,
  episodes: EpisodeResult[],
  pool: Pool,
  observer: Observer,
): Promise<ReplayResult["divergence"]> {
  const found: (EpisodeKey & Divergence)[] = [];
  let done = 0;
  function* untilFound(): Generator<EpisodeResult> {
    for (const result of episodes) if (found.length === 0) yield result;
  }
  observer.onProgress?.(0, episodes.length);
  await pool.each(untilFound(), async (result) => {
    const divergence = await pool.call("replay", { folder, result });
    if (divergence)
      found.push({ task: result.task, seed: result.seed, perturbation: result.perturbation, ...divergence });
    observer.onProgress?.(++done, episodes.length);
  });
  return found.sort(byKey)[0] ?? null;
}

async function animate(
  folder: string,
  episode: EpisodeKey,
  rendererName: RendererName,
  path: string,
): Promise<void> {
  const record = readRecord(folder, episode);
  const { saveVideo } = await import("../results/pictures/video.ts");
  const { Rasteriser } = await import("../sim/render/raster/rasteriser.ts");
  const chromium =
    rendererName === "chromium"
      ? await (await import("../sim/render/chromium/browser.ts")).Chromium.launch()
      : undefined;
  try {
    await saveVideo(
      record,
      chromium?.rendererFor(record.scene.world) ?? new Rasteriser(record.scene.world),
      path,
    );
  } finally {
    await chromium?.close();
  }
}

/** Feeds a run's recorded actions to new worlds, and compares every step with the record. */
export async function replay(
  folder: string,
  options: ReplayOptions = {},
  observer: Observer = {},
): Promise<ReplayResult> {
  const checked = checkOptions(schema, options);
  const episodes = chooseEpisodes(folder, checked);
  const pool = new Pool(episodes.length, checked.workers);
  const divergence = await findDivergence(folder, episodes, pool, observer).finally(() => pool.close());
  const changed = Object.entries(readManifest(folder).versions).filter(
    ([name, version]) => VERSIONS[name] !== version,
  );
  if (divergence && changed.length > 0)
    observer.onNote?.(
      `The run was made with other versions: ${changed.map((entry) => entry.join(" ")).join(", ")}`,
    );
  const video =
    checked.video === true
      ? join(folder, "videos", `${episodeName(episodes[0])}.gif`)
      : checked.video || null;
  if (video) await animate(folder, episodes[0], checked.renderer ?? "raster", video);
  return { episodes: episodes.length, divergence, video };
}
