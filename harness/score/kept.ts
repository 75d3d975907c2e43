// The folder in which a scoring keeps its answers, so that it resumes.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { PARTIAL_ENDING, writeAtomically } from "../../results/store/atomic.ts";
import { InputError } from "../../sim/errors.ts";

export const SCORES_VERSION = 1;

/** Returns the path of its answers. `settings` are what they depend on. */
export function openKept(folder: string, settings: Record<string, unknown>): string {
  const [described, answers] = ["scoring.json", "answers.jsonl"].map((name) => join(folder, name));
  mkdirSync(folder, { recursive: true });
  if (existsSync(described)) {
    const before = JSON.parse(readFileSync(described, "utf8"));
    const changed = Object.keys({ ...before, ...settings }).filter(
      (key) => JSON.stringify(before[key]) !== JSON.stringify(settings[key]),
    );
    if (changed.length > 0)
      throw new InputError(
        `${folder} holds answers for another ${changed.join(" and ").replace("dataset", "dataset or split")}. Choose another --out`,
      );
  } else if (readdirSync(folder).some((name) => !name.endsWith(PARTIAL_ENDING)))
    throw new InputError(`${folder} is not empty, and holds no answers. Choose another --out`);
  else writeAtomically(described, `${JSON.stringify(settings, null, 2)}\n`);
  appendFileSync(answers, "");
  // A kill can cut the last line short.
  truncateSync(answers, readFileSync(answers).lastIndexOf("\n") + 1);
  return answers;
}
