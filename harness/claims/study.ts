// The steps that the claims share: a work folder, a budget, and runs of `scripted` to export from.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../run/run.ts";
import type { RunOptions } from "../run/setup/options.ts";
import { outputOf, script } from "./programs.ts";

/** Nothing is trained or tuned on seeds from here on. */
export const FIRST_TEST_SEED = 10_020;
const FIRST_LESSON_SEED = 5_000_000;
/** A task file has a limit of size. */
const LESSONS_IN_A_FILE = 400;

export class Study {
  readonly folder: string;
  readonly share: number;
  readonly #start = performance.now();

  constructor(folder: string, share: number) {
    this.folder = folder;
    this.share = share;
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  /** A number of tasks, rows or steps, at this study's share of the full budget. */
  scaled(full: number, least = 1): number {
    return Math.max(least, Math.round(full * this.share));
  }

  testSeeds(full: number): string {
    return `${FIRST_TEST_SEED}..${FIRST_TEST_SEED + this.scaled(full) - 1}`;
  }

  say(note: string): void {
    console.error(`${((performance.now() - this.#start) / 60_000).toFixed(1)} min: ${note}`);
  }

  /** Gives the run's folder. */
  async run(name: string, options: RunOptions): Promise<string> {
    this.say(`Running ${name}`);
    const { out, errors } = await run({ ...options, out: this.path(name) });
    if (errors > 0) throw new Error(`${errors} episodes of ${out} ended in an error`);
    return out;
  }

  /** A run of `scripted` on the random tasks that the shipped planner learns from. None is a built-in task. */
  async lessons(count: number): Promise<string> {
    const files: string[] = [];
    for (let first = 0; first < count; first += LESSONS_IN_A_FILE) {
      const args = [FIRST_LESSON_SEED + first, Math.min(LESSONS_IN_A_FILE, count - first)];
      const file = this.path(`lessons-${first}.json`);
      writeFileSync(file, await outputOf(script("policies/train/planning/tasks.js", args)));
      files.push(file);
    }
    return this.run("lessons", { task: files, seeds: "0", policy: "scripted" });
  }
}
