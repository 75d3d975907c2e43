// A run folder: manifest.json, episodes.jsonl and records/. A record is written before its line, so a line means a whole episode.

import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { PERTURBATIONS } from "../../scenes/perturbations/perturbation.ts";
import { InputError, messageOf } from "../../sim/errors.ts";
import { EVENT_TYPES } from "../events.ts";
import { type EpisodeResult, FORMAT_VERSION, keyOf } from "../record.ts";
import { PARTIAL_ENDING, writeAtomically } from "./atomic.ts";
import { differences, type Manifest, manifestSchema } from "./manifest.ts";
import { RECORDS, recordPath } from "./records.ts";

const MANIFEST = "manifest.json";
const EPISODES = "episodes.jsonl";
const MOST_DIFFERENCES_LISTED = 12;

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
  message: z.string().nullable(),
  queries: z.int(),
  refused: z.int(),
  unusable: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  digest: z.string().nullable(),
});

function parse<T>(schema: z.ZodType<T>, json: string, where: string): T {
  try {
    return schema.parse(JSON.parse(json));
  } catch (thrown) {
    const cause =
      thrown instanceof z.ZodError
        ? `${thrown.issues[0].path.join(".")}: ${thrown.issues[0].message}`
        : messageOf(thrown);
    throw new InputError(`${where} is damaged (${cause})`);
  }
}

const readText = (path: string): string => new TextDecoder().decode(readFileSync(path));

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST);
  if (!existsSync(folder)) throw new InputError(`${folder}: no such folder`);
  if (!existsSync(path)) throw new InputError(`${folder} is not a run folder: it has no ${MANIFEST}`);
  const json = readText(path);
  const { formatVersion } = parse(z.object({ formatVersion: z.int() }), json, path);
  if (formatVersion > FORMAT_VERSION)
    throw new InputError(
      `${folder} has format version ${formatVersion}, and this tableloop reads up to ${FORMAT_VERSION}. Upgrade tableloop`,
    );
  return parse(manifestSchema, json, path);
}

/** Each episode once. A last line that a kill cut short is left out. */
export function readResults(folder: string): EpisodeResult[] {
  const path = join(folder, EPISODES);
  const lines = existsSync(path) ? readText(path).split("\n") : [""];
  if (!lines[lines.length - 1].trimEnd().endsWith("}")) lines.pop();
  const results = lines.flatMap((line, i) =>
    line.trim() ? [parse(resultSchema, line, `${path}:${i + 1}: the line`)] : [],
  );
  return [...new Map(results.map((result) => [keyOf(result), result])).values()];
}

const lineOf = (result: EpisodeResult): string => `${JSON.stringify(result)}\n`;

export const appendResult = (folder: string, result: EpisodeResult): void =>
  appendFileSync(join(folder, EPISODES), lineOf(result));

function refuseOtherRun(folder: string, manifest: Manifest): void {
  const found = differences(readManifest(folder), manifest);
  if (found.length === 0) return;
  const more =
    found.length > MOST_DIFFERENCES_LISTED ? `; and ${found.length - MOST_DIFFERENCES_LISTED} more` : "";
  throw new InputError(
    `${folder} holds a run with other settings: ${found.slice(0, MOST_DIFFERENCES_LISTED).join("; ")}${more}. Use the same settings to resume it, or another --out`,
  );
}

export const isFinished = (folder: string, result: EpisodeResult): boolean =>
  result.outcome !== "error" && existsSync(recordPath(folder, result));

/** Starts a run in a folder, or resumes the same run there. Returns the episodes that need not run again, and the errors that it has dropped. */
export function openRun(
  folder: string,
  manifest: Manifest,
): { kept: EpisodeResult[]; errors: EpisodeResult[] } {
  mkdirSync(folder, { recursive: true });
  if (existsSync(join(folder, MANIFEST))) refuseOtherRun(folder, manifest);
  else if (readdirSync(folder).some((name) => !name.endsWith(PARTIAL_ENDING)))
    throw new InputError(`${folder} is not empty and is not a run folder. Choose another --out`);
  else writeAtomically(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  mkdirSync(join(folder, RECORDS), { recursive: true });
  const results = readResults(folder);
  const kept = results.filter((result) => isFinished(folder, result));
  writeAtomically(join(folder, EPISODES), kept.map(lineOf).join(""));
  return { kept, errors: results.filter(({ outcome }) => outcome === "error") };
}
