// Runs whose outcomes are drawn at random, for tests and benchmarks of the gate. They have no records.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compareRuns } from "../../dist/results/gate/comparison.js";
import { Sequence } from "../../dist/results/gate/sequence.js";
import { episodesOf, planOf, sceneOf } from "../../dist/results/store/plan.js";
import { readManifest } from "../../dist/results/store/run-folder.js";
import { randomStream } from "../../dist/scenes/random.js";
import { packageFile } from "../../dist/sim/package-file.js";

const FIXTURE = packageFile("test/fixtures/run-v1");
const MANIFEST = readManifest(FIXTURE);
const LINE = JSON.parse(readFileSync(join(FIXTURE, "episodes.jsonl"), "utf8"));

/** `outcome` gets a task's index, a seed and a perturbation, and gives true, false or "error". */
export function madeUpRun(ids, seeds, outcome, settings = {}) {
  const manifest = {
    ...MANIFEST,
    settings: { ...MANIFEST.settings, seeds: `0..${seeds - 1}`, ...settings },
    tasks: ids.map((id) => ({ id, family: "made-up", hash: "same" })),
  };
  const places = new Map(ids.map((id, i) => [id, i]));
  const results = [...episodesOf(planOf(manifest))].map((key) => {
    const found = outcome(places.get(key.task), key.seed, key.perturbation);
    return {
      ...LINE,
      ...key,
      outcome: found === "error" ? found : found ? "success" : "failure",
      achieved: Number(found === true),
      reached: Number(found === true),
      digest: found === "error" ? null : `${manifest.settings.policy} ${found}`.padEnd(64, "0"),
    };
  });
  return { folder: manifest.settings.policy, manifest, results };
}

export function saveRun({ manifest, results }, folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest));
  writeFileSync(join(folder, "episodes.jsonl"), results.map((line) => `${JSON.stringify(line)}\n`).join(""));
  return folder;
}

export const taskIds = (count) => Array.from({ length: count }, (_, i) => `task-${i}`);

const MARGIN = 0.05;

/** What is left of a candidate that stops as soon as it may. */
export function stoppedEarly(baseline, candidate, margin = MARGIN) {
  const sequence = new Sequence(baseline.results, planOf(candidate.manifest), margin);
  for (const result of candidate.results) sequence.add(result);
  if (sequence.verdict === "undecided") return candidate;
  const taken = new Set(sequence.taken.map(sceneOf));
  return { ...candidate, results: candidate.results.filter((result) => taken.has(sceneOf(result))) };
}

/**
 * One night of two systems on `tasks` tasks, whose rates lie up to `spread` either side of a system's own. With the
 * chance `shared`, both meet the same luck in a scene. With `collapse`, the first task falls from that rate to none.
 * Gives the verdicts with all pairs and with early stopping, and whether each names that task.
 */
export function simulateNight({ rates, pairs, tasks = 100, spread = 0, shared = 0, collapse }, trial) {
  const random = randomStream(`${rates} ${pairs} ${spread} ${shared}`, trial, "night");
  const ids = taskIds(Math.min(tasks, pairs));
  const luck = Array.from({ length: pairs }, random);
  const rateOf = (side, task) =>
    collapse && task === 0 ? [collapse, 0][side] : rates[side] + spread * ((2 * task) / (ids.length - 1) - 1);
  const [baseline, candidate] = [0, 1].map((side) =>
    madeUpRun(
      ids,
      pairs / ids.length,
      (task, seed) =>
        (random() < Math.sqrt(shared) ? luck[seed * ids.length + task] : random()) < rateOf(side, task),
      { policy: `system-${side}` },
    ),
  );
  const stopped = stoppedEarly(baseline, candidate);
  const full = compareRuns(baseline, candidate, { margin: MARGIN });
  const early = stopped === candidate ? full : compareRuns(baseline, stopped, { margin: MARGIN });
  const names = ({ tasks }) => tasks.some(({ id, moved }) => id === ids[0] && moved === "worse");
  return {
    full: full.verdict,
    early: early.verdict,
    named: { full: names(full), early: names(early) },
    episodes: stopped.results.length,
  };
}
