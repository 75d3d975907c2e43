// Reads a run folder: manifest.json and episodes.jsonl.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { withoutKeys } from "../../policies/secrets.ts";
import { PERTURBATIONS } from "../../scenes/perturbations/perturbation.ts";
import { InputError, messageOf } from "../../sim/errors.ts";
import { EVENT_TYPES } from "../events.ts";
import { type EpisodeResult, keyOf } from "../record.ts";
import { FORMATS, type Format, upgraded } from "./format/versions.ts";
import { type Manifest, manifestSchema, someOf } from "./manifest.ts";

export const MANIFEST = "manifest.json";
export const EPISODES = "episodes.jsonl";

const resultSchema: z.ZodType<EpisodeResult> = z.object({
  task: z.string(),
  seed: z.int(),
  perturbation: z.enum(["none", ...PERTURBATIONS]),
  outcome: z.enum(["success", "failure", "error"]),
  steps: z.int(),
  subgoals: z.int(),
  achieved: z.int(),
  reached: z.int(),
  orderBroken: z.boolean(),
  cause: z.enum(EVENT_TYPES).nullable(),
  causeStep: z.int().nullable(),
  message: z.string().transform(withoutKeys).nullable(),
  queries: z.int(),
  refused: z.int(),
  unusable: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  digest: z.string().nullable(),
});

/** With a `format`, the contents are upgraded first. */
export function parse<T>(schema: z.ZodType<T>, json: string, where: string, format?: Format): T {
  try {
    const contents = JSON.parse(json);
    return schema.parse(format ? upgraded(format, contents, where) : contents);
  } catch (thrown) {
    if (thrown instanceof InputError) throw thrown;
    const cause =
      thrown instanceof z.ZodError
        ? `${thrown.issues[0].path.join(".")}: ${thrown.issues[0].message}`
        : messageOf(thrown);
    throw new InputError(`${where} is damaged (${cause})`);
  }
}

export const readText = (path: string): string => new TextDecoder().decode(readFileSync(path));

function notARun(folder: string): InputError {
  const names = statSync(folder).isDirectory() ? readdirSync(folder) : [];
  const runs = names.filter((name) => isRun(join(folder, name)));
  return new InputError(
    runs.length === 0
      ? `${folder} is not a run folder: it has no ${MANIFEST}`
      : `${folder} is not a run folder, but holds runs: ${someOf(runs, ", ")}. Give a run's own path, as in ${join(folder, runs[0])}`,
  );
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST);
  if (!existsSync(folder)) throw new InputError(`${folder}: no such folder`);
  if (!existsSync(path)) throw notARun(folder);
  // An older run may have stored a key.
  const manifest = parse(manifestSchema, readText(path), path, FORMATS.manifest);
  return { ...manifest, settings: withoutKeys(manifest.settings), options: withoutKeys(manifest.options) };
}

interface Lines {
  /** Each episode once. */
  results: EpisodeResult[];
  /** A message for each line that cannot be read. */
  damaged: string[];
  /** Whether a kill cut the last line short. It is not among the damaged. */
  torn: boolean;
  /** Whether the file holds the results and nothing else, so that a line can be added. */
  tidy: boolean;
}

export function readLines(folder: string): Lines {
  const path = join(folder, EPISODES);
  const lines = existsSync(path) ? readText(path).split("\n") : [""];
  const results = new Map<string, EpisodeResult>();
  const damaged: string[] = [];
  let torn = false;
  for (const [i, line] of lines.entries()) {
    if (!line.trim()) continue;
    try {
      const result = parse(resultSchema, line, `${path}:${i + 1}: the line`);
      results.set(keyOf(result), result);
    } catch (thrown) {
      if (i === lines.length - 1) torn = true;
      else damaged.push(messageOf(thrown));
    }
  }
  const tidy = lines.at(-1) === "" && results.size === lines.length - 1;
  return { results: [...results.values()], damaged, torn, tidy };
}

/** Each episode once. A last line that a kill cut short is left out. */
export function readResults(folder: string): EpisodeResult[] {
  const { results, damaged } = readLines(folder);
  if (damaged.length > 0) throw new InputError(`${damaged[0]}. Resume the run, and that episode runs again`);
  return results;
}

export interface StoredRun {
  folder: string;
  manifest: Manifest;
  results: EpisodeResult[];
}

export const isRun = (folder: string): boolean => existsSync(join(folder, MANIFEST));

export const readRun = (folder: string): StoredRun => ({
  folder,
  manifest: readManifest(folder),
  results: readResults(folder),
});
