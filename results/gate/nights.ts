// A "folder of nights" holds one run folder per nightly run, and baseline.json, which lists the promoted runs.

import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../sim/atomic.ts";
import { COMMAND } from "../../sim/command-name.ts";
import { InputError } from "../../sim/errors.ts";
import { FORMATS } from "../store/format/versions.ts";
import { episodeCount, planOf } from "../store/plan.ts";
import { isRun, parse, readManifest, readRun, readText, type StoredRun } from "../store/run-folder.ts";
import { isInconclusive, tally } from "../summary.ts";

const BASELINE = "baseline.json";

const schema = z.object({
  /** Oldest first. Each `run` is a path from the folder of nights, and `createdAt` is its manifest's. */
  promotions: z.array(z.object({ run: z.string(), createdAt: z.string().optional(), at: z.string() })).min(1),
});

export const hasBaseline = (nights: string): boolean => existsSync(join(nights, BASELINE));

/** Returns the promotions, oldest first. The last one names the current baseline. */
export function promotionsIn(nights: string): z.infer<typeof schema>["promotions"] {
  const path = join(nights, BASELINE);
  return hasBaseline(nights) ? parse(schema, readText(path), path, FORMATS.nights).promotions : [];
}

/** Resolves a path, following it if it is itself a symbolic link such as `latest`. */
export const resolveLink = (path: string): string =>
  lstatSync(resolve(path)).isSymbolicLink()
    ? resolveLink(resolve(dirname(resolve(path)), readlinkSync(resolve(path))))
    : resolve(path);

/** Lists the run folders by name. A symbolic link to another run in the list is left out. */
export function runsIn(nights: string): string[] {
  if (!statSync(nights, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${nights}: no such folder`);
  const runs = readdirSync(nights).filter((name) => isRun(join(nights, name)));
  const own = new Set(runs.map((name) => join(realpathSync(nights), name)));
  return runs.filter(
    (name) => !lstatSync(join(nights, name)).isSymbolicLink() || !own.has(realpathSync(join(nights, name))),
  );
}

/** Returns `folder` if it is a run, or its current baseline if it is a folder of nights. */
export function baselineFolder(folder: string): string {
  if (isRun(folder)) return folder;
  const promoted = promotionsIn(folder).at(-1);
  if (!promoted && runsIn(folder).length > 0)
    throw new InputError(
      `${folder} holds runs, but none is its baseline. Name one of them, or make it so with: ${COMMAND} promote RUN`,
    );
  if (!promoted) return folder;
  const path = join(folder, promoted.run);
  const lost = (how: string): InputError =>
    new InputError(`the baseline of ${folder} is ${path}, which ${how}. Promote another run`);
  if (!isRun(path)) throw lost("is gone");
  // Without this check, a candidate written to the same folder each night would be compared with itself.
  if (promoted.createdAt && promoted.createdAt !== readManifest(path).createdAt)
    throw lost("now holds another run than the one that was promoted");
  return path;
}

export const readBaseline = (folder: string): StoredRun => readRun(baselineFolder(folder));

export function addPromotion(nights: string, { folder, manifest, results }: StoredRun): void {
  const planned = episodeCount(planOf(manifest));
  if (manifest.settings.shard)
    throw new InputError(`${folder} is one shard of a run. Merge them all, and promote that`);
  if (results.length < planned)
    throw new InputError(
      `${folder} has ${results.length} of its ${planned} episodes, and a baseline needs all. Resume it first, with --full if it had a --baseline`,
    );
  if (isInconclusive(tally(results)))
    throw new InputError(
      `over 5% of the episodes of ${folder} ended in errors. Resume it first, to retry them`,
    );
  const run = relative(resolve(nights), resolveLink(folder)).replaceAll(sep, "/");
  const promotions = [
    ...promotionsIn(nights),
    { run, createdAt: manifest.createdAt, at: new Date().toISOString() },
  ];
  writeAtomically(
    join(nights, BASELINE),
    `${JSON.stringify({ formatVersion: FORMATS.nights.version, promotions }, null, 2)}\n`,
  );
}
