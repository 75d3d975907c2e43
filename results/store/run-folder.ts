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
import { listFirstFew, type Manifest, manifestSchema } from "./manifest.ts";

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
  strictSuccess: z.boolean().optional(),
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

/** Parses and validates a stored file. With a `format`, an older version is upgraded first. */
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
      : `${folder} is not a run folder, but holds runs: ${listFirstFew(runs, ", ")}. Give a run's own path, as in ${join(folder, runs[0])}`,
  );
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST);
  if (!existsSync(folder)) throw new InputError(`${folder}: no such folder`);
  if (!existsSync(path)) throw notARun(folder);
  // Older versions may have stored an API key, so keys are removed on reading.
  const manifest = parse(manifestSchema, readText(path), path, FORMATS.manifest);
  return { ...manifest, settings: withoutKeys(manifest.settings), options: withoutKeys(manifest.options) };
}

interface Lines {
  /** One result per episode. If an episode has several lines, the last one counts. */
  results: EpisodeResult[];
  /** A message for each line that cannot be read. */
  damaged: string[];
  /** Whether the last line is incomplete because the writer was killed. It is not listed in `damaged`. */
  lastLineIncomplete: boolean;
  /** Whether the file has exactly one complete line per result, so that it is safe to append to. */
  canAppend: boolean;
}

export function readLines(folder: string): Lines {
  const path = join(folder, EPISODES);
  const lines = existsSync(path) ? readText(path).split("\n") : [""];
  const results = new Map<string, EpisodeResult>();
  const damaged: string[] = [];
  let lastLineIncomplete = false;
  for (const [i, line] of lines.entries()) {
    if (!line.trim()) continue;
    try {
      const result = parse(resultSchema, line, `${path}:${i + 1}: the line`);
      results.set(keyOf(result), result);
    } catch (thrown) {
      if (i === lines.length - 1) lastLineIncomplete = true;
      else damaged.push(messageOf(thrown));
    }
  }
  const canAppend = lines.at(-1) === "" && results.size === lines.length - 1;
  return { results: [...results.values()], damaged, lastLineIncomplete, canAppend };
}

/** Returns one result per episode. An incomplete last line is ignored, and any other damaged line throws. */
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
