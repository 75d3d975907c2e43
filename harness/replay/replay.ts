import { extname, join } from "node:path";
import { z } from "zod";
import { baselineFolder } from "../../results/gate/nights.ts";
import { byKey, type EpisodeKey, type EpisodeResult } from "../../results/record.ts";
import { parseSeeds } from "../../results/seeds.ts";
import { episodeName, readRecord } from "../../results/store/records.ts";
import { readManifest, readResults } from "../../results/store/run-folder.ts";
import { builtRulesFingerprint } from "../../scenes/goals/built-fingerprint.ts";
import { checkImportedRenderer } from "../../scenes/libero/limits.ts";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { InputError, suggest } from "../../sim/errors.ts";
import type { RendererName } from "../../sim/render/renderer.ts";
import { checkDestinations } from "../destinations.ts";
import type { Observer } from "../observer.ts";
import { importedFingerprints } from "../run/setup/imported.ts";
import { newFolder } from "../run/setup/job.ts";
import { FIELDS } from "../run/setup/option-table.ts";
import { checkOptions, type RunOptions } from "../run/setup/options.ts";
import { VERSIONS } from "../versions.ts";
import { WorkerPool } from "../workers/pool.ts";
import type { Divergence } from "./replay-record.ts";

/** `task`, `seeds` and `perturb` choose among the run's episodes. */
export interface ReplayOptions
  extends Pick<RunOptions, "task" | "seeds" | "perturb" | "renderer" | "workers"> {
  /** Also animate the first chosen episode: into this .mp4, .gif or .webp file, or if true, into the run folder. */
  video?: string | boolean;
  /** Keep a few frames of each chosen episode in the run folder, for later replays to compare with. */
  saveFrames?: boolean;
  /** Where pictures of frames that differ go. The default is a new folder in runs/. */
  out?: string;
}

export interface ReplayResult {
  /** How many episodes were chosen. */
  episodes: number;
  /** The first difference, in order of task and seed, or null if every episode repeats. */
  divergence: (EpisodeKey & Divergence) | null;
  /** For each episode: the first step at which the physics differs, the first for each label, and each frame. */
  differences: (EpisodeKey & Divergence)[];
  /** The run was judged by different goal rules, so only motion and frames are compared, and not its labels. */
  otherRules: boolean;
  /** If any episodes have a goal of the user's own, how many. Their labels are not compared either. */
  custom?: number;
  /** How many of the episodes had frames to compare with. */
  framed: number;
  /** The folder with pictures of the frames that differ, if any does. */
  pictures: string | null;
  video: string | null;
}

const OTHER_PHYSICS =
  "The run was made with other physics than this tableloop computes here, so its episodes may not repeat. " +
  "Its stored results and labels stand. To compare it with new runs, run it again.";

const { task, seeds, perturb, renderer, workers } = FIELDS;
const videoFile = z
  .string()
  .refine((path) => [".mp4", ".gif", ".webp"].includes(extname(path).toLowerCase()), {
    error: ({ input }) => `"${input}" should end in .mp4, .gif or .webp`,
  });
const schema = strictObject({
  task,
  seeds,
  perturb,
  renderer,
  workers,
  video: z.union([z.boolean(), videoFile]).optional(),
  saveFrames: z.boolean().optional(),
  out: FIELDS.out,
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

/** Whether the run has imported tasks, whose physics or rules were others than those here. */
function differsForImported(folder: string, key: "mujoco" | "predicates"): boolean {
  const stored = readManifest(folder).fingerprints[key];
  return stored !== undefined && stored !== importedFingerprints()[key];
}

async function findDifferences(
  folder: string,
  episodes: EpisodeResult[],
  otherRules: boolean,
  { workers, saveFrames: save = false, out = newFolder("replay-") }: z.output<typeof schema>,
  observer: Observer,
): Promise<Pick<ReplayResult, "differences" | "custom" | "framed" | "pictures">> {
  const differences: ReplayResult["differences"] = [];
  let custom = 0;
  let [done, framed] = [0, 0];
  observer.onProgress?.(0, episodes.length);
  const { physics } = readManifest(folder).fingerprints;
  const pool = new WorkerPool(episodes.length, workers);
  try {
    if (
      (await pool.call("physicsFingerprint", {})) !== physics ||
      differsForImported(folder, "mujoco") ||
      (await pool.call("hasOtherMotion", { folder }))
    )
      observer.onNote?.(OTHER_PHYSICS);
    for await (const found of pool.inOrder(episodes, (result) =>
      pool.call("replay", { folder, result, save, out, otherRules, physics }),
    )) {
      const { task, seed, perturbation } = episodes[done];
      differences.push(...found.differences.map((each) => ({ task, seed, perturbation, ...each })));
      framed += Number(found.framed);
      custom += Number(found.custom);
      done++;
      observer.onProgress?.(done, episodes.length);
    }
  } finally {
    await pool.close();
  }
  return {
    differences,
    ...(custom > 0 && { custom }),
    framed,
    pictures: differences.some(({ kind }) => kind === "frame") ? out : null,
  };
}

async function animate(
  folder: string,
  episode: EpisodeKey,
  rendererName: RendererName,
  path: string,
): Promise<void> {
  const record = readRecord(folder, episode);
  const { saveVideo } = await import("../../results/pictures/video.ts");
  const { rasteriserFor } = await import("../../sim/render/rasteriser-for.ts");
  const chromium =
    rendererName === "chromium"
      ? await (await import("../../sim/render/chromium/browser.ts")).Chromium.launch()
      : undefined;
  try {
    await saveVideo(
      record,
      chromium?.rendererFor(record.scene.world) ?? rasteriserFor(record.scene.world),
      path,
    );
  } finally {
    await chromium?.close();
  }
}

/** Feeds a run's recorded actions to new worlds, and compares every step with the record. A folder of nights stands for its baseline. */
export async function replay(
  run: string,
  options: ReplayOptions = {},
  observer: Observer = {},
): Promise<ReplayResult> {
  const checked = checkOptions(schema, options);
  checkDestinations({
    files: typeof checked.video === "string" ? { video: checked.video } : {},
    out: checked.out,
  });
  const folder = baselineFolder(run);
  const episodes = chooseEpisodes(folder, checked);
  const { tasks, fingerprints } = readManifest(folder);
  if (checked.video && tasks.some(({ id, starts }) => starts && id === episodes[0].task))
    checkImportedRenderer(episodes[0].task, checked.renderer);
  const otherRules =
    fingerprints.rules !== builtRulesFingerprint() || differsForImported(folder, "predicates");
  const found = await findDifferences(folder, episodes, otherRules, checked, observer);
  const [divergence = null] = found.differences;
  const changed = Object.entries(readManifest(folder).versions).filter(
    ([name, version]) => VERSIONS[name] !== version,
  );
  if (divergence && changed.length > 0)
    observer.onNote?.(
      `The run was made with other versions: ${changed.map((entry) => entry.join(" ")).join(", ")}`,
    );
  const video =
    checked.video === true
      ? join(folder, "videos", `${episodeName(episodes[0])}.mp4`)
      : checked.video || null;
  if (video) await animate(folder, episodes[0], checked.renderer ?? "raster", video);
  return { episodes: episodes.length, divergence, otherRules, ...found, video };
}
