// The folder in which a scoring keeps its answers, so that it resumes.

import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { withoutKeys } from "../../../policies/secrets.ts";
import { parse, readText } from "../../../results/store/run-folder.ts";
import { PARTIAL_ENDING, writeAtomically } from "../../../sim/atomic.ts";
import { InputError } from "../../../sim/errors.ts";

export const SCORES_VERSION = 1;

const SETTINGS = "scoring.json";
const SETTING_NAMES: Record<string, string> = { dataset: "dataset or split" };
const keptSchema = z.looseObject({ name: z.string().optional(), model: z.string().optional() });

/** What a folder's answers depend on, and the system's name. A folder from before names has none. */
export type ScoringSettings = z.infer<typeof keptSchema>;

/** Undefined for a folder that is new or empty. */
export function readKept(folder: string): ScoringSettings | undefined {
  const path = join(folder, SETTINGS);
  if (existsSync(path)) return withoutKeys(parse(keptSchema, readText(path), path));
  if (existsSync(folder) && readdirSync(folder).some((name) => !name.endsWith(PARTIAL_ENDING)))
    throw new InputError(`${folder} is not empty, and holds no answers. Choose another --out`);
  return undefined;
}

export function checkSettings(
  folder: string,
  { name, ...before }: ScoringSettings,
  now: ScoringSettings,
): void {
  const changed = Object.keys({ ...before, ...now }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(now[key]),
  );
  if (changed.length > 0)
    throw new InputError(
      `${folder} holds answers for another ${changed.map((key) => SETTING_NAMES[key] ?? key).join(" and ")}. Choose another --out`,
    );
}

export function writeKept(folder: string, settings: ScoringSettings): void {
  mkdirSync(folder, { recursive: true });
  writeAtomically(join(folder, SETTINGS), `${JSON.stringify(settings, null, 2)}\n`);
}

/** Returns the path of the answers, to which a line can then be added. */
export function openAnswers(folder: string): string {
  const answers = join(folder, "answers.jsonl");
  appendFileSync(answers, "");
  // A kill can cut the last line short.
  truncateSync(answers, readFileSync(answers).lastIndexOf("\n") + 1);
  return answers;
}
