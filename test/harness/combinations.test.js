// Planners, groundings and rules together. The answers are scripted, so this tests the loop and no model.
import { expect, test } from "vitest";
import { readRecord } from "../../results/store/records.ts";
import { expectRefusal, linesOf, summaryOf, tableloop, tableloopWith } from "../support/cli.js";
import { fakeModelServer } from "../support/fakes.js";
import { newFile, newFolder } from "../support/files.js";

const EPISODE = "--task banana-and-sponge --seeds 0 --policy scripted";
const recordOf = ({ out }) => readRecord(out, linesOf(out)[0]);

let known;

/** The steps of an oracle's run, with boxes as a model would write them under `--coordinates yx-1000`. */
async function rightSteps() {
  known ??= recordOf(await summaryOf(EPISODE));
  const firsts = new Map();
  for (const { directive } of known.steps.slice(0, -1))
    if (!firsts.has(directive.subgoal.sentence)) firsts.set(directive.subgoal.sentence, directive.marks);
  const written = (numbers) => numbers.map((_, i) => (numbers[i ^ 1] * 1000) / 224);
  return [...firsts].map(([step, { point, box }]) => ({
    step,
    object: written(point),
    destination: written(box),
  }));
}

test.each([
  ["--planner vlm --grounding joint --switching gripper", "decomposition"],
  [
    "--planner vlm --grounding vlm --switching gripper",
    "decomposition object destination object destination",
  ],
  [
    "--planner vlm-next --grounding joint --switching event",
    "next-subgoal proceed proceed next-subgoal proceed",
  ],
])("right answers solve a task under %s", async (parts, kinds) => {
  const steps = await rightSteps();
  const left = [...steps];
  let decisions = 0;
  const answer = (text) => {
    const step = steps.find(({ step }) => text.includes(step));
    if (text.includes("List the steps")) return { steps };
    if (text.includes("one step that")) return { next: left.shift() ?? null };
    if (text.includes("proceed")) return { decision: ++decisions % 2 ? "continue" : "proceed" };
    return { box: text.includes("free spot") ? step.destination : step.object };
  };
  const { flags } = await fakeModelServer((text) => JSON.stringify(answer(text)));
  const summary = await summaryOf(EPISODE, parts, flags, "--coordinates yx-1000");
  expect(summary).toMatchObject({ successes: 1, unusable: 0, oracleParts: ["policy"] });
  expect(
    recordOf(summary)
      .queries.map(({ kind }) => kind)
      .join(" "),
  ).toMatch(new RegExp(`^${kinds}`));
});

test("compare-switching runs each rule on the same episodes, and pairs them with the first", async () => {
  const never = newFile("never.mjs", "export default () => ({ count: () => false })");
  const { code, json } = await tableloop(
    "compare-switching --json --max-steps 260 --clock-steps 110",
    EPISODE,
    ["--verifier", never, "--out", newFolder()],
  );
  expect(code).toBe(0);
  expect(json.rules.map(({ rule, run, paired }) => [rule, run.successes, paired?.won])).toEqual([
    ["none", 0, undefined],
    ["clock", 1, 1],
    ["gripper", 1, 1],
    ["event", 0, 0],
    ["verifier", 0, 0],
    ["oracle", 1, 1],
  ]);
});

test("compare-switching refuses a wrong rule before it runs the right ones", async () => {
  const result = await tableloopWith({}, "compare-switching --rules none,clok", EPISODE);
  expectRefusal(result, /unknown switching "clok".*"clock"/);
  expect(result.stderr).not.toContain("Writing");
});
