// The expected values are those that LADDER's own scorers give for these inputs.
import { join } from "node:path";
import { expect, test } from "vitest";
import { ParquetFile } from "../../harness/benchmarks/datasets/parquet.ts";
import { Dataset } from "../../harness/benchmarks/datasets/reader.ts";
import { KINDS } from "../../harness/benchmarks/score/kinds.ts";
import { readLadderStep } from "../../harness/benchmarks/score/ladder.ts";
import { scoreRows } from "../../harness/benchmarks/score/rates.ts";
import { readPrompts } from "../../policies/vlm/prompts.ts";
import { Vlm } from "../../policies/vlm/questions.ts";
import { newFolder } from "../support/files.js";

const row = { benchmark: "robotarena_comp", scene: "a", objects: [], visible: [], tags: [], ordered: false };
const [PEAR, CUP] = ["put the pear in the pot", "put the cup on the mat"];

test.each([
  ["put the sushi in the pot", "put the sushi toy in the pot", true],
  ["put the mushroom toy in the pot", "put the sushi toy in the pot", false],
  ["stack the red block on the blue block", "stack the blue block on the red block", false],
  ["stack red on top of blue", "stack the red block on the blue block", true],
  ["Move the big can to the bin", "put the tomato soup can in the grey bin", true],
  ["put the soup in the bin", "put the tomato soup can in the grey bin", false],
  ["set the pear onto the pot", PEAR, true],
  ['"Drop a pear into the pot."', PEAR, true],
  ["deposit pear 2 in the pot!", PEAR, true],
  ["move the pear from the mat to the pot", PEAR, true],
  ["move the pear into the pot", PEAR, false],
  ["put the pear inside the pot", PEAR, false],
  ["put the pear back in the pot", PEAR, false],
  ["put the pear in the pot on the table", PEAR, false],
  ["1. put the pear in the pot", PEAR, false],
  ["open the pot", "open the pot", false],
])("is %j the subtask %j? %s", (said, truth, same) => {
  const { valid } = KINDS["next-subgoal"].judge({ ...row, subtasks: [truth], achieved: [false] }, said);
  expect(valid).toEqual([Number(same), 1]);
});

test.each([
  [["pick up the pear", PEAR, "open the lid", "pour the tea into the cup", CUP, PEAR], 1],
  [[PEAR, CUP], 0],
  [[PEAR, PEAR, CUP, "put the fork on the table"], 0],
  [undefined, 0],
])("only the placements of the plan %j count, each as often as it comes", (plan, exact) => {
  expect(KINDS.decomposition.judge({ ...row, subtasks: [PEAR, PEAR, CUP] }, plan).exact).toEqual([exact, 1]);
});

test("a model's plan is read in LADDER's wordings", async () => {
  const settings = { prompts: readPrompts(), coordinates: "xy-1000", imageSize: 8 };
  const observation = { step: 0, instruction: "Tidy up", image: async () => ({}) };
  const planOf = async (text) =>
    (await new Vlm(async () => ({ text }), settings, readLadderStep).decompose(observation))?.map(
      ({ sentence }) => sentence,
    );
  expect(await planOf('["pick up the pear", "drop the pear in the pot"]')).toEqual([
    "drop the pear in the pot",
  ]);
  expect(await planOf("1. Grasp the cup\n2. Set the cup on the mat")).toEqual(["Set the cup on the mat"]);
  expect(await planOf("What a nice table")).toBeUndefined();
});

test("accuracy covers the answered rows, and the share of those stands beside it", () => {
  const rows = [
    [true, true],
    [true, undefined],
    [false, true],
    [false, false],
    [false, undefined],
  ].map(([label, said], i) => ({ ...row, scene: `${i}`, label, said }));
  const ratesOf = (benchmark) =>
    scoreRows(
      KINDS.verification,
      rows.map((each) => ({ ...each, benchmark })),
      ({ said }) => said,
    ).rates;
  expect(ratesOf(row.benchmark)).toMatchObject({
    accuracy: { hits: 2, count: 3, baseline: 2 / 3 },
    truePositive: { hits: 1, count: 1 },
    trueNegative: { hits: 1, count: 2, baseline: 1 },
    answered: { hits: 3, count: 5 },
    accuracyOfAll: { hits: 2, count: 5 },
  });
  expect(ratesOf("tableloop").accuracy).toMatchObject({ hits: 2, count: 5 });
});

test.each([
  [[false, false, true], 2],
  [[false, true, true], 2],
  [[true, true, true], 1],
  [[true, null, true], 1],
  [undefined, 0],
])("with one of two pears placed, the states %j have %i of 2 distinct subtasks right", (answer, right) => {
  const frame = { ...row, subtasks: [PEAR, `${PEAR}.`, CUP], achieved: [true, false, true] };
  expect(KINDS["state-tracking"].judge(frame, answer)).toEqual({
    frames: [Number(right === 2), 1],
    subgoals: [right, 2],
  });
});

test("a repeated subtask needs a count of two, unless the decomposition config says that its task revisits", async () => {
  const folder = newFolder();
  const subtasks = [PEAR, "put the pear on the mat", PEAR];
  const shared = { id: "string", scene: "string", instruction: "string", subtasks: ["string"] };
  for (const [config, columns] of Object.entries({
    subtask_states: shared,
    decomposition: { ...shared, revisits: "bool" },
  })) {
    const file = new ParquetFile(join(folder, config, "train-00000-of-00001.parquet"), columns);
    for (const scene of ["three pears", "one pear"])
      file.add({ id: scene, scene, instruction: "", subtasks, revisits: scene === "one pear" });
    file.close();
  }
  const { rows } = await Dataset.open(folder, "subtask_states", []);
  const states = rows.map((each) => KINDS["state-tracking"].ask({ count: async () => 1 }, each, []));
  expect(await Promise.all(states)).toEqual([
    [true, true, false],
    [true, true, true],
  ]);
});
