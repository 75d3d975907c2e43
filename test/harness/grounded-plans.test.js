import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { unpackKey } from "../../harness/benchmarks/datasets/keys.ts";
import { judgePlan } from "../../harness/benchmarks/plans/judge.ts";
import { reward } from "../../harness/index.ts";
import { carriesOf } from "../../results/events.ts";
import { readRecord } from "../../results/store/records.ts";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, linesOf, summaryOf, tableloop } from "../support/cli.js";
import { exported, jsonLines, rowsOf } from "../support/datasets.js";
import { fakeModelServer } from "../support/fakes.js";
import { newFile } from "../support/files.js";

const TASKS = [
  ...["four-napkins", "egg-in-drawer", "stack-three", "swap-cells", "either-side", "fruit-in-order"],
  ...["rinse-the-apple", "all-but-the-ball", "egg-to-cell", "drawer-fetch"],
];
let [run, data, rows] = [];

beforeAll(async () => {
  run = await summaryOf("--policy scripted --seeds 0 --workers 1", ...TASKS.map((task) => `--task ${task}`));
  data = await exported("grounded-plans", [run.out], "--image-size 224");
  rows = Object.fromEntries((await rowsOf(data.out, "grounded_plans")).map((row) => [row.scene, row]));
});

const words = ({ actions }) => actions.map(({ verb, object }) => `${verb} ${object}`);
const judged = (task, actions) => judgePlan(unpackKey(rows[task].key), actions);
const picked = (task, ...places) => places.map((place) => rows[task].actions[place]);
const boxOf = (task, label) => rows[task].boxes[rows[task].objects.indexOf(label)];
const scoring = async (...parts) =>
  (await tableloop("score grounded-plans --json", [data.out], ...parts)).json;
const predicting = (answers, ...parts) =>
  scoring(
    "--predictions",
    [
      newFile(
        "answers.jsonl",
        jsonLines(Object.entries(answers).map(([task, answer]) => ({ id: rows[task].id, answer }))),
      ),
    ],
    ...parts,
  );

test("a plan has what the episode did, with opening and closing, and what the first frame hides is left out", () => {
  expect(words(rows["egg-in-drawer"])).toEqual(["open drawer", "grasp egg", "place drawer", "close drawer"]);
  expect(words(rows["egg-to-cell"])[1]).toMatch(/^place row \d column \d of the carton$/);
  expect(words(rows["rinse-the-apple"]).filter((word) => word === "grasp apple")).toHaveLength(2);
  expect(rows["swap-cells"]).toMatchObject({ length: 6, length_bin: "5-8" });
  expect(words(rows["swap-cells"])[1]).toBe("place table");
  expect(rows["four-napkins"].implicit_instruction).toBe("Throw the napkins away.");
  expect(data).toMatchObject({ rows: 9, leftOut: { hidden: 1, unsolved: 0, unclear: 0, long: 0 } });
});

test("wrong objects, wrong places and a redone step are dropped from a plan, and a failed episode gives none", async () => {
  const tasks = "--task sort-three --seeds 1 --task four-napkins --policy scripted --workers 1";
  const sloppy = await summaryOf(tasks, "--grounding sloppy");
  const made = await rowsOf(
    (await exported("grounded-plans", [sloppy.out], "--image-size 32")).out,
    "grounded_plans",
  );
  expect(made.map(({ length }) => length)).toEqual([8, 6]);
  const carries = linesOf(sloppy.out).flatMap((line) => carriesOf(readRecord(sloppy.out, line)));
  expect(carries.length).toBeGreaterThan(4 + 3);
  expect(made[0].instruction).toBe("Put all four napkins in the bin.");
  const idle = await summaryOf("--task sort-three --seeds 0 --policy idle --max-steps 2 --workers 1");
  expectRefusal(await tableloop("export grounded-plans --out data", [idle.out]), /gives a plan: 1 unsolved/);
});

test("a run on implicit instructions gives rows with both", async () => {
  const task = newFile(
    "task.yaml",
    "{ id: t, instruction: Put the apple in the bowl., implicit: Tidy up., objects: { a: { kind: apple }, b: { kind: bowl } }, goals: [{ put: a, in: b }] }",
  );
  const step = { verb: "put", object: "apple", destination: "bowl", sentence: "put the apple in the bowl" };
  const planner = newFile("planner.mjs", `export default () => ({ plan: () => [${JSON.stringify(step)}] });`);
  const { out } = await summaryOf("--seeds 0 --policy scripted --instruction implicit", [
    "--task",
    task,
    "--planner",
    planner,
  ]);
  expect(
    await rowsOf((await exported("grounded-plans", [out], "--image-size 32")).out, "grounded_plans"),
  ).toMatchObject([{ instruction: "Put the apple in the bowl.", implicit_instruction: "Tidy up." }]);
});

test("identical objects can go in any order, and four grasps of one are wrong", () => {
  const moves = [0, 2, 4, 6].map((place) => picked("four-napkins", place, place + 1));
  fc.assert(
    fc.property(fc.array(fc.nat(3), { minLength: 4, maxLength: 4 }), (chosen) => {
      const distinct = new Set(chosen).size;
      expect(
        judged(
          "four-napkins",
          chosen.flatMap((i) => moves[i]),
        ),
      ).toEqual({ success: distinct === 4, recalled: 4 + distinct });
    }),
    { seed: 1, examples: [[[3, 1, 0, 2]], [[0, 0, 0, 0]]] },
  );
});

test.each([
  ["puts into a closed drawer", "egg-in-drawer", [1, 2, 0, 3]],
  ["leaves the drawer open", "egg-in-drawer", [0, 1, 2]],
  ["takes a cube from under another", "stack-three", [2, 3, 0, 1]],
  ["puts into a cell that is taken", "swap-cells", [2, 3, 4, 5]],
  ["breaks the task's order", "fruit-in-order", [2, 3, 0, 1]],
  ["skips a milestone", "rinse-the-apple", [2, 3]],
  ["swaps left and right", "either-side", [0, 3, 2, 1]],
  ["places with an empty hand", "egg-to-cell", [0, 1, 1]],
])("a plan that %s fails", (_, task, places) => {
  expect(judged(task, rows[task].actions).success).toBe(true);
  expect(judged(task, picked(task, ...places)).success).toBe(false);
});

test("an object's box needs half of an overlap, and a destination's only its centre", () => {
  const [grasp, place] = rows["egg-to-cell"].actions;
  const resized = ({ verb, box: [left, top, right, bottom] }, by) => {
    const [x, y] = [((right - left) * (by - 1)) / 2, ((bottom - top) * (by - 1)) / 2];
    return { verb, box: [left - x, top - y, right + x, bottom + y] };
  };
  expect(judged("egg-to-cell", [resized(grasp, 1.4), resized(place, 0.2)]).success).toBe(true);
  expect(judged("egg-to-cell", [resized(grasp, 1.45), place])).toEqual({ success: false, recalled: 1 });
});

test("the reference plans score 100% and succeed when executed", async () => {
  const { rates, groups } = await scoring("--planner oracle --execute --workers 1");
  expect(rates).toMatchObject({
    taskSuccess: { rate: 1 },
    actionRecall: { rate: 1 },
    executed: { rate: 1 },
    disagreement: { rate: 0 },
  });
  expect(groups.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["1-4 actions", "implicit", "explicit, 5-8 actions"]),
  );
});

test("execution fails a bad plan too, and disagrees where a loose box still finds its object", async () => {
  const [{ box }, place] = rows["egg-to-cell"].actions;
  const { rates, unanswered } = await predicting(
    {
      "egg-in-drawer": picked("egg-in-drawer", 1, 2, 0, 3),
      "all-but-the-ball": [
        ...rows["all-but-the-ball"].actions,
        { verb: "GRASP", box: boxOf("all-but-the-ball", "ball") },
        rows["all-but-the-ball"].actions[1],
      ],
      "egg-to-cell": [{ verb: "grasp", box: box.map((edge, i) => edge + (i < 2 ? -9 : 9)) }, place],
    },
    "--execute --workers 1",
  );
  expect(unanswered).toBe(6);
  expect(rates).toMatchObject({
    taskSuccess: { hits: 0, count: 9 },
    executed: { hits: 1 },
    disagreement: { hits: 1 },
  });
});

test("a model that gives a chat example's own answer scores 100%, and one that names first sends all napkins to one", async () => {
  const chat = await rowsOf(
    (await exported("grounded-plans", [run.out], "--image-size 32 --chat")).out,
    "grounded_plans_chat",
  );
  const answers = new Map(
    chat.map(({ messages: [user, model] }) => [
      user.content.map(({ text }) => text ?? "").join(""),
      model.content[0].text,
    ]),
  );
  const joint = await scoring(
    (await fakeModelServer((text) => answers.get(text) ?? "?")).flags,
    "--coordinates xy-1000",
  );
  expect(joint).toMatchObject({
    rows: chat.length,
    queries: chat.length,
    rates: { taskSuccess: { rate: 1 } },
  });

  const napkins = chat.find(({ scene }) => scene === "four-napkins");
  const right = napkins.messages[1].content[0].text;
  const { steps } = JSON.parse(right);
  const { flags } = await fakeModelServer((text) =>
    !text.includes("napkin")
      ? "?"
      : JSON.stringify(
          text.includes("List the steps")
            ? steps.map(({ step }) => step)
            : { box: steps[0][text.includes("whole container") ? "destination" : "object"] },
        ),
  );
  const { rates } = await scoring(flags, "--planning decoupled --coordinates xy-1000");
  // For each of two instructions: one grasp, and four places.
  expect([rates.taskSuccess.hits, rates.actionRecall.hits]).toEqual([0, 2 * 5]);

  const rewards = [right, JSON.stringify({ steps: Array(4).fill(steps[0]) }), "I would rather not."];
  expect(await Promise.all(rewards.map((text) => reward(napkins.key, text)))).toEqual([1, 5 / 16, 0]);
  await expect(reward("junk", right)).rejects.toThrow(/key is missing or damaged/);
});

test("shards have each row once", async () => {
  const shard = (i) => exported("grounded-plans", [run.out], `--image-size 8 --shard ${i}/2`);
  const shards = [await shard(1), await shard(2)];
  const ids = (await Promise.all(shards.map(({ out }) => rowsOf(out, "grounded_plans"))))
    .flat()
    .map(({ id }) => id);
  expect(ids.sort()).toEqual(
    Object.values(rows)
      .map(({ id }) => id)
      .sort(),
  );
});

test("a wrong verb is refused with its line, and a sheet is drawn", async () => {
  const file = newFile(
    "a.jsonl",
    jsonLines([{ id: rows["egg-to-cell"].id, answer: [{ verb: "pick", box: [0, 0, 1, 1] }] }]),
  );
  expectRefusal(
    await tableloop("score grounded-plans", [data.out, "--predictions", file]),
    /a.jsonl:1: answer: 0: verb: .*pick/,
  );
  expect((await tableloop("sheet --json", [data.out])).json).toMatchObject({
    frames: 9,
    pictures: [expect.any(String), expect.any(String)],
  });
});

test("an empty shard is refused as such, and a flag for --chat alone gets a note", async () => {
  const exporting = (kind, flags) =>
    tableloop(`export ${kind} --out data --frames 1 --workers 1 ${flags}`, [run.out]);
  expectRefusal(await exporting("grounded-plans", "--shard 2/2"), /no scene of train falls to --shard 2/);
  expectRefusal(await exporting("causal", "--shard 2/2"), /Shards take 12 at a time, and it has 1/);
  const { stderr } = await exporting("grounded-plans", "--image-size 8 --coordinates xy-1000");
  expect(stderr).toContain("--coordinates is not used: it goes with --chat");
});

test("a sheet takes the config's own folder, and refuses chat examples and another kind's flag", async () => {
  expect((await tableloop("sheet --json --frames 1", [`${data.out}/grounded_plans`])).json.frames).toBe(1);
  expectRefusal(await tableloop("sheet --kind grounded-plans --type x", [data.out]), /for --kind causal/);
  const chat = await exported("grounded-plans", [run.out], "--image-size 8 --frames 1 --chat");
  for (const command of ["sheet", "score grounded-plans --planner oracle"])
    expectRefusal(await tableloop(command, [chat.out]), /only the chat examples of grounded_plans/);
});

test.each([
  [1000, true],
  [1, true],
  [224, false],
])("predictions with boxes from 0 to %i get a note: %s", async (side, noted) => {
  const { id, actions } = rows["all-but-the-ball"];
  const answer = actions.map(({ verb, box }) => ({ verb, box: box.map((edge) => (edge * side) / 224) }));
  const file = newFile("a.jsonl", jsonLines([{ id, answer }]));
  const { stderr } = await tableloop("score grounded-plans", [data.out, "--predictions", file]);
  expect(stderr.includes("pixels of the picture, from 0 to 224")).toBe(noted);
});

test("plans, questions and chat examples of format version 1 still open", async () => {
  const folder = packageFile("test/fixtures/plans-v1");
  const plans = await tableloop("score grounded-plans --json --planner oracle --execute", [folder]);
  expect(plans.json.rates).toMatchObject({ taskSuccess: { hits: 1 }, executed: { hits: 1 } });
  expect((await tableloop("sheet --json --kind causal", [folder])).json.frames).toBe(1);
  const [{ key, messages }] = await rowsOf(folder, "grounded_plans_chat");
  expect(await reward(key, messages[1].content[0].text)).toBe(1);
});

test("an unusable plan is named as a grounded plan, with a hint about its boxes", async () => {
  const { flags } = await fakeModelServer(() => "Pick it up");
  const { stderr } = await tableloop(
    "score grounded-plans --frames 1 --coordinates xy-1000",
    [packageFile("test/fixtures/plans-v1")],
    flags,
  );
  expect(stderr).toMatch(/to the grounded-plan question: "Pick it up".*--coordinates/);
});
