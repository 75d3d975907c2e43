// Runs a run's episodes again, with one part at a time replaced by its oracle.
import { join } from "node:path";
import type { PartName } from "../../../policies/parts.ts";
import type { EpisodeResult } from "../../../results/record.ts";
import { type BlameResult, findBottleneck, type Swap } from "../../../results/statistics/bottleneck.ts";
import { gainOver } from "../../../results/statistics/paired.ts";
import { writeFinding } from "../../../results/store/findings.ts";
import { differences, type Manifest } from "../../../results/store/manifest.ts";
import { readManifest, readResults } from "../../../results/store/run-folder.ts";
import { isInconclusive, tally } from "../../../results/summary.ts";
import { systemOf } from "../../../results/system.ts";
import { strictObject } from "../../../scenes/task/yaml-file.ts";
import { InputError } from "../../../sim/errors.ts";
import { checkOutFolder } from "../../destinations.ts";
import type { Observer } from "../../observer.ts";
import { execute } from "../../run/execute.ts";
import { checkSameSystem, identify } from "../../run/setup/identity.ts";
import { jobOf } from "../../run/setup/job.ts";
import { FIELDS } from "../../run/setup/option-table.ts";
import { type CheckedOptions, checkOptions, runOptionsSchema } from "../../run/setup/options.ts";
import { repeatOptions } from "../../run/setup/repeat.ts";
import { ownCache } from "../../run/setup/vlm.ts";
import { ORACLES, planSwaps } from "./swaps.ts";
import { verdictOn } from "./verdict.ts";

export interface BlameOptions {
  /** The folder for the runs with a swapped part. The default is blame/ inside the original run's folder. */
  out?: string;
  workers?: number;
  /** The original run's name. Giving it confirms that a system which no hash identifies, such as a server, is unchanged. */
  name?: string;
}

const optionsSchema = strictObject({ out: FIELDS.out, workers: FIELDS.workers, name: FIELDS.name });

const optionsOf = (manifest: Manifest): CheckedOptions =>
  checkOptions(runOptionsSchema, {
    ...repeatOptions(manifest),
    name: systemOf(manifest).name,
    coordinates: manifest.settings.coordinates ?? undefined,
    device: manifest.settings.provider ?? undefined,
  });

/** Throws if a task, a file or the simulator has changed too, since a gain could then not be credited to one part. */
function refuseDrift(folder: string, before: Manifest, now: Manifest): void {
  const hashes = Object.fromEntries(Object.entries(before.hashes).filter(([key]) => key in now.hashes));
  const found = differences({ ...before, settings: now.settings, hashes }, now);
  if (found.length > 0)
    throw new InputError(
      `more than one part would differ from ${folder}: ${found.join("; ")}. Make the run anew, and blame that`,
    );
}

export async function blame(
  folder: string,
  options: BlameOptions = {},
  observer: Observer = {},
): Promise<BlameResult> {
  const { out = join(folder, "blame"), workers, name } = checkOptions(optionsSchema, options);
  checkOutFolder(out);
  const manifest = readManifest(folder);
  const base = readResults(folder);
  const run = { ...systemOf(manifest), ...tally(base), out: folder };
  if (run.successRate === null)
    throw new InputError(`${folder} has no finished episode. Resume it first, with run --out ${folder}`);
  const original = optionsOf(manifest);
  // Share the run's cache, so that the swaps get the same model answers, unless --out puts them elsewhere.
  original.cache ??= ownCache(options.out ?? folder);
  const job = await jobOf(original);
  checkSameSystem(folder, await identify(job), name);

  const rerun = async (
    part: Swap["part"],
    note: string | null,
    changes: CheckedOptions,
  ): Promise<[Swap, EpisodeResult[]]> => {
    observer.onNote?.(part === "all" ? "With every oracle at once:" : `With the oracle's ${part}:`);
    const swapped = { ...original, ...changes, workers, out: join(out, part) };
    const { messages, oracleParts } = await execute(swapped, await jobOf(swapped), observer, {
      isSwap: true,
      validate: (now) => refuseDrift(folder, manifest, now),
    });
    const results = readResults(swapped.out);
    const own = { ...tally(results), messages, oracleParts, out: swapped.out };
    return [{ part, note, run: own, paired: gainOver(base, results) }, results];
  };

  const planned = planSwaps(job.system);
  const swaps: Swap[] = [];
  const tried: { part: PartName; results: EpisodeResult[] }[] = [];
  for (const { part, note, changes } of planned) {
    const [swap, results] = changes
      ? await rerun(part, note, changes)
      : [{ part, note, run: null, paired: null }];
    swaps.push(swap);
    if (results) tried.push({ part, results });
  }
  const finding = findBottleneck(base, tried);
  const failures = run.episodes - run.errors - run.successes;
  let together: Swap | undefined;
  if (finding.helping.length === 0 && tried.length > 1 && failures > 0) {
    // A planner with joint grounding cannot be swapped alone, but it can be here, where the grounding is swapped too.
    const all = Object.assign({}, ORACLES.planner, ...planned.map(({ changes }) => changes));
    [together] = await rerun("all", null, all);
    swaps.push(together);
  }

  const inconclusive = [run, ...swaps.map((swap) => swap.run)].some((each) => each && isInconclusive(each));
  const verdict = inconclusive
    ? `The data cannot tell: over 5% of a run's episodes ended in errors. ${isInconclusive(run) ? `Retry them first, with the run's flags and --out ${folder}` : "The same command retries them."}`
    : verdictOn({ ...finding, failures, swapped: tried.length, together: together?.paired ?? undefined });
  const bottleneck = !inconclusive && finding.leading.length === 1 ? finding.leading[0] : null;
  const result = { run, swaps, bottleneck, inconclusive, verdict };
  writeFinding(out, "blame", result, base);
  return result;
}
