import fc from "fast-check";
import { expect, test } from "vitest";
import { MAIN_TAGS } from "../../harness/benchmarks/ladder/questions.ts";
import { balanced, sampler } from "../../harness/benchmarks/ladder/selection.ts";
import { readAnswers } from "../../harness/benchmarks/score/answers.ts";
import { KINDS } from "../../harness/benchmarks/score/kinds.ts";
import { sameStep } from "../../harness/benchmarks/score/match.ts";
import { sum, wilson } from "../../results/statistics/basics.ts";
import { clusteredWilson } from "../../results/statistics/clustered.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { randomStream } from "../../scenes/random.ts";
import { builtInTasks } from "../../scenes/task/built-in.ts";
import { newFile } from "../support/files.js";

const SEEDED = { seed: 5, numRuns: 200 };

test.each([
  [20, 0.7],
  [50, 0.5],
  [145, 0.8],
])(
  "over %i scenes of correlated frames at a rate of %f, the clustered interval covers and Wilson's does not",
  (scenes, rate) => {
    const random = randomStream("coverage", scenes, "test");
    const covered = [0, 0];
    const trials = 3000;
    for (let trial = 0; trial < trials; trial++) {
      // Polya's urn: each scene has a rate of its own from a beta distribution, and its frames correlate by 1/3.
      const clusters = Array.from({ length: scenes }, () => {
        const frames = 2 + Math.floor(random() * 19);
        let hits = 0;
        for (let i = 0; i < frames; i++) hits += Number(random() < (2 * rate + hits) / (2 + i));
        return [hits, frames];
      });
      const [hits, frames] = [0, 1].map((i) => sum(clusters.map((cluster) => cluster[i])));
      for (const [i, [low, high]] of [clusteredWilson(clusters), wilson(hits, frames)].entries())
        covered[i] += Number(low <= rate && rate <= high);
    }
    expect(covered[0] / trials).toBeGreaterThanOrEqual(0.93);
    expect(covered[0] / trials).toBeLessThan(0.975);
    expect(covered[1] / trials).toBeLessThan(0.75);
  },
);

test("copies of a frame narrow no interval, and one scene says nothing", () => {
  const scenes = (copies) => Array.from({ length: 30 }, (_, i) => [i < 20 ? copies : 0, copies]);
  const [once, often] = [1, 50].map((copies) => clusteredWilson(scenes(copies)));
  for (const end of [0, 1]) expect(often[end]).toBeCloseTo(once[end], 10);
  expect(clusteredWilson([[70, 100]])).toEqual([0, 1]);
});

test.each([
  ["Place the red cube into the bowl.", "put the red cube in the bowl", true],
  ["put the red cube on the blue bowl", "put the red cube in the bowl", true],
  ["put the green cube in the bowl", "put the red cube in the bowl", false],
  ["put the cube in the bowl", "put the red cube in the bowl", false],
  ["put the bowl on the red cube", "put the red cube in the bowl", false],
  ["put the red apple in the bowl", "put the apple in the bowl", true],
  ["move the apple to the right of the bowl", "move the apple to the left of the bowl", false],
  ["put the apple in the bowl", "move the apple to the left of the bowl", false],
  ["open the drawer", "close the drawer", false],
  ["put the apple on top of the drawer", "put the apple in the drawer", false],
  ["move the apple to the drawer", "put the apple in the drawer", true],
  ["put the red block in the bowl", "put the red cube in the bowl", true],
])("in our scenes, is %j the subtask %j? %s", (said, truth, same) => {
  expect(sameStep(said, truth, ["red cube", "green cube", "apple", "bowl", "drawer"])).toBe(same);
});

const [A, B] = ["put the apple in the bowl", "put a cube on the plate"];
const row = {
  benchmark: "tableloop",
  objects: ["apple", "cube", "cube", "bowl", "plate", "drawer"],
  subtasks: [A, B, B],
};

test.each([
  [[A, B, B], 1, 1],
  [[B, A, B], 1, 0],
  [["open the drawer", A, B, B], 1, 1],
  [["put the apple on the table", A, B, B], 1, 1],
  [[A, B, B, "put the apple on the table"], 0, 0],
  [[A, B], 0, 0],
  [[A, B, B, B], 0, 0],
  [[A, A, B], 0, 0],
  [undefined, 0, 0],
])("the plan %j is exact: %i, and in order: %i", (answer, exact, order) => {
  expect(KINDS.decomposition.judge({ ...row, ordered: true }, answer)).toEqual({
    exact: [exact, 1],
    order: [order, 1],
  });
});

test.each([
  [B, false, [false, false, false], "valid"],
  [B, true, [false, false, false], "invalid"],
  [B, true, [true, false, false], "valid"],
  [A, false, [true, false, false], "redundant"],
  ["put the apple on the plate", false, [false, false, false], "invalid"],
  ["open the drawer", false, [false, false, false], "preparing"],
  ["put the unicorn on the table", false, [false, false, false], "invalid"],
  [undefined, false, [false, false, false], "invalid"],
])("the next subgoal %j, ordered: %s, after %j is %s", (answer, ordered, achieved, verdict) => {
  const credit = KINDS["next-subgoal"].judge({ ...row, ordered, achieved }, answer);
  expect(Object.keys(credit).filter((name) => credit[name][0] === 1)).toEqual([verdict]);
});

test("the nth of identical lines needs a count of n", async () => {
  const ask = (query_idx) => KINDS.verification.ask({ count: async () => 1 }, { ...row, query_idx }, []);
  expect([await ask(1), await ask(2)]).toEqual([true, false]);
});

test("a frame's states are right only if all that can be seen are", () => {
  const judge = (answer) =>
    KINDS["state-tracking"].judge(
      { ...row, achieved: [true, false, true], visible: [true, true, false] },
      answer,
    );
  expect(judge([true, false, false])).toEqual({ frames: [1, 1], subgoals: [2, 2] });
  expect(judge([true, null, true])).toEqual({ frames: [0, 1], subgoals: [1, 2] });
});

test("a selection is balanced, takes no more than there is, and fills the request where it can", () => {
  const classes = fc.array(fc.nat(50), { minLength: 8, maxLength: 8 }).filter((counts) => sum(counts) > 0);
  fc.assert(
    fc.property(classes, classes, fc.integer({ min: 1, max: 500 }), (undone, done, frames) => {
      const available = [...undone, ...done];
      const candidates = available.flatMap((count, kind) =>
        Array(count).fill({ kind, label: kind >= 8, tag: MAIN_TAGS[kind % 8] }),
      );
      const chosen = balanced(candidates, frames);
      const taken = available.map((_, kind) => chosen.filter((each) => each.kind === kind).length);
      expect(taken.every((count, i) => count <= available[i])).toBe(true);
      expect(sum(taken)).toBe(Math.min(frames, 2 * sum(undone), 2 * sum(done)));
      expect(Math.abs(sum(taken.slice(0, 8)) - sum(taken.slice(8)))).toBeLessThanOrEqual(1);
      for (const [i, count] of undone.entries())
        if (taken[i] < count) expect(Math.max(...taken.slice(0, 8)) - taken[i]).toBeLessThanOrEqual(1);
    }),
    SEEDED,
  );
});

test("a random choice takes just as many as are wanted", () => {
  fc.assert(
    fc.property(fc.nat(300), fc.nat(300), (wanted, more) => {
      expect(
        Array(wanted + more)
          .fill()
          .filter(sampler(wanted + more, wanted, "test")),
      ).toHaveLength(wanted);
    }),
    SEEDED,
  );
});

test("a random choice does not fall in step with what repeats", () => {
  const places = Array.from({ length: 400 }, (_, i) => i % 2).filter(sampler(400, 200, "test"));
  expect(Math.abs(sum(places) - 100)).toBeLessThan(20);
});

test("in every built-in task, the true plan is exact in any order, and no subtask stands for another", () => {
  for (const task of builtInTasks()) {
    const { objects, goals } = assemble(task, 0).scene;
    const [labels, subtasks] = [objects.map(({ label }) => label), goals.map(({ sentence }) => sentence)];
    const { exact } = KINDS.decomposition.judge({ ...row, objects: labels, subtasks }, subtasks.toReversed());
    expect(exact, task.id).toEqual([1, 1]);
    for (const said of subtasks)
      expect(subtasks.filter((truth) => truth !== said && sameStep(said, truth, labels))).toEqual([]);
  }
});

test.each([
  ["1. Scoop 3 beans into the bowl", 1],
  ["pour the beans into the bowl", 1],
  ["pour at least 2 beans into the bowl", 0],
])("where 3 beans are asked for, the plan %j is exact: %i", (step, exact) => {
  const beans = {
    ...row,
    objects: ["bean", "bean", "bean", "bowl"],
    subtasks: ["pour at least 3 beans into the bowl"],
  };
  expect(KINDS.decomposition.judge(beans, [step]).exact).toEqual([exact, 1]);
});

test.each([
  ["verification", '{"id": "a", "Answer": true}', /a.jsonl:1: unknown key "Answer". Did you mean "answer"/],
  [
    "grounded-plans",
    '{"id": "a", "answer": [{"verb": "grasp", "box": [0, 0, 1, 1], "to": 2}]}',
    /0: unknown key "to"/,
  ],
  [
    "grounded-plans",
    '{"id": "a", "answer": [{"verb": "grasp", "box": ["0,5", 0, 1, 1]}]}',
    /0,5 has a decimal comma/,
  ],
])("a prediction for %s such as %s is refused", (kind, line, message) => {
  expect(() => readAnswers(newFile("a.jsonl", line), KINDS[kind], [{ ...row, id: "a" }])).toThrow(message);
});

test.each(["\n", "\r\n", "\r"])("predictions can end their lines with %j", (end) => {
  const file = newFile("a.jsonl", `{"id": "a", "answer": true}${end}{"id": "b", "answer": 0}${end}`);
  const { answers } = readAnswers(file, KINDS.verification, [{ id: "a" }, { id: "b" }]);
  expect([...answers.values()].map(({ answer }) => answer)).toEqual([true, false]);
});

test("a prediction needs a state for each of its row's subtasks", () => {
  const file = newFile("a.jsonl", '{"id": "a", "answer": [true]}');
  expect(() => readAnswers(file, KINDS["state-tracking"], [{ ...row, id: "a" }])).toThrow(
    /a.jsonl:1: answer: expected 3 states/,
  );
});
