// npm run bench -- shortcuts RUN: how well rules that never see a picture answer `subtask-states`, on held-out scenes.

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { exportDataset } from "../../dist/harness/index.js";
import { groupBy } from "../../dist/results/group-by.js";
import { readRecord } from "../../dist/results/store/records.js";
import { heldOutAccuracy, robotFeatures } from "../support/boosted-trees.js";
import { Unprepared } from "./peers/unprepared.js";

/** Options of the export. The last has shortcuts, which shows that the trees find them. */
const EXPORTS = { default: {}, "--tags all": { tags: "all" }, "--tags ladder": { tags: "ladder" } };
const RULES = {
  robot: (row, robot) => robotFeatures(row.step, robot),
  place: (row) => [row.query_idx, row.n_goals],
};
const COLUMNS = ["source", "scene", "seed", "perturbation", "step", "query_idx", "n_goals", "label", "tags"];

async function rowsOf(run, options) {
  const out = mkdtempSync(join(tmpdir(), "tableloop-"));
  try {
    await exportDataset("subtask-states", [run], { out, imageSize: 8, ...options });
    const folder = join(out, "subtask_states");
    const files = readdirSync(folder).filter((name) => name.endsWith(".parquet"));
    const read = async (name) =>
      parquetReadObjects({ file: await asyncBufferFromFile(join(folder, name)), columns: COLUMNS });
    return (await Promise.all(files.map(read))).flat();
  } finally {
    rmSync(out, { recursive: true });
  }
}

function scored(run, rows) {
  const seen = [...groupBy(rows, ({ source }) => source).values()].flatMap((own) => {
    const [{ scene: task, seed, perturbation }] = own;
    const { steps } = readRecord(run, { task, seed: Number(seed), perturbation });
    // A perturbed episode is much like the plain one, so the two are held out together.
    return own.map((row) => ({ row, robot: steps[row.step].robot, group: `${task} ${seed}` }));
  });
  const accuracy = (featuresOf) =>
    heldOutAccuracy(
      seen.map(({ row, robot, group }) => ({ group, label: row.label, features: featuresOf(row, robot) })),
    );
  const trueShare = (some) => some.filter(({ label }) => label).length / some.length;
  const hasTag = (tag) => (row) => row.tags.includes(tag);
  return {
    rows: rows.length,
    ...Object.fromEntries(Object.entries(RULES).map(([name, featuresOf]) => [name, accuracy(featuresOf)])),
    heldTrue: trueShare(rows.filter(hasTag("held"))),
    trueFresh: rows.filter(hasTag("fresh")).length / rows.filter(({ label }) => label).length,
  };
}

export async function measure(run) {
  if (!run) throw new Unprepared("Give a run folder, such as that of the recipe in docs/datasets.md");
  const exports = {};
  for (const [name, options] of Object.entries(EXPORTS))
    exports[name] = scored(run, await rowsOf(run, options));
  return { exports };
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;

export const describe = ({ exports }) =>
  Object.entries(exports).map(
    ([name, { rows, robot, place, heldTrue, trueFresh }]) =>
      `${name}: ${rows} rows. Right from the step, the gripper and the hand's pose: ${percent(robot)}. From the subtask's place in the list: ${percent(place)}. ${percent(heldTrue)} of held rows are true, and ${percent(trueFresh)} of true rows are fresh`,
  );
