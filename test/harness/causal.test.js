import { beforeAll, expect, onTestFinished, test } from "vitest";
import { alter, jittered } from "../../harness/benchmarks/causal/alter.ts";
import { fails, works } from "../../harness/benchmarks/causal/draft.ts";
import { closed, covered, full, wide } from "../../harness/benchmarks/causal/obstacles.ts";
import { Prover } from "../../harness/benchmarks/causal/prove.ts";
import { SceneEdit } from "../../harness/benchmarks/causal/scene-edit.ts";
import { QUESTION_TYPES } from "../../harness/benchmarks/causal/types/index.ts";
import { divide } from "../../harness/benchmarks/export/write.ts";
import { reward } from "../../harness/index.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { randomStream } from "../../scenes/random.ts";
import { length, subtract } from "../../sim/pose.ts";
import { expectRefusal, summaryOf, tableloop } from "../support/cli.js";
import { exported, jsonLines, rowsOf } from "../support/datasets.js";
import { fakeModelServer } from "../support/fakes.js";
import { newFile } from "../support/files.js";
import { builtIn } from "../support/scenes.js";

let [run, data, rows] = [];

beforeAll(async () => {
  run = await summaryOf("--policy scripted --seeds 0 --workers 1 --task sort-three --task egg-in-drawer");
  data = await exported("causal", [run.out], "--image-size 64 --frames 14");
  rows = await rowsOf(data.out, "causal");
});

const scoring = async (...parts) => (await tableloop("score causal --json", [data.out], ...parts)).json;

function staged(build, blocked) {
  const recorded = placeScene(builtIn("sort-three"), 0);
  const props = new SceneEdit(recorded, randomStream("test", 1, "props"));
  const obstacle = build(props, blocked);
  const scene = alter(recorded, props.added, props.random);
  const prover = new Prover(scene);
  onTestFinished(() => prover.free());
  return { recorded, props, scene, prover, ...obstacle };
}

test("two episodes give all 12 types, each with four options and the evidence of three worlds", () => {
  expect(new Set(rows.map(({ type }) => type)).size).toBe(12);
  expect(new Set(rows.map(({ dimension }) => dimension)).size).toBe(4);
  for (const { type, options, answer, images, evidence, reasoning } of rows) {
    expect(new Set(options).size).toBe(4);
    expect(images).toHaveLength(type === "state_evolution" ? 4 : 1);
    expect(new Set(evidence.map(({ option }) => option ?? "A"))).toEqual(new Set("ABCD"));
    for (const { outcomes } of evidence) expect(outcomes).toHaveLength(3);
    expect(reasoning).toMatch(
      new RegExp(`^Preconditions: .+\\nAction: .+\\nEffects: .+\\nSo the answer is ${answer}: `),
    );
  }
  const { answer, evidence } = rows.find(({ type }) => type === "affordance_precondition");
  for (const { option, outcomes } of evidence)
    expect(outcomes.map((outcome) => outcome === "works")).toEqual(Array(3).fill(option === answer));
});

test.each([
  ["covered", covered],
  ["full", full],
  ["wide", wide],
  ["closed", closed],
])("in the simulator, the %s step fails and the free one works", async (_, build) => {
  const { prover, steps, after } = staged(build, [false, true, true, true]);
  const outcome = (i) => prover.outcome({ ...works(steps[i]), after: after?.[i] });
  expect(await outcome(0)).toBe("works");
  expect(await outcome(1)).toMatch(/moves the|is not achieved|not so that it is below the rim/);
});

test("a draft is rejected if no option is right, or two are, or its premise is untrue", async () => {
  const { prover, steps } = staged(covered, [false, false, true, true]);
  const proves = async (order, premises) =>
    (await prover.prove({ premises, options: order.map((i) => ({ trials: [works(steps[i])] })) })) !==
    undefined;
  expect([
    await proves([0, 2, 3]),
    await proves([2, 3]),
    await proves([0, 1, 2]),
    await proves([0, 2], [fails(steps[1])]),
  ]).toEqual([true, false, false, false]);
});

test("recorded objects that stay are where they were, and a jitter moves every object a little", () => {
  const { recorded, scene, props } = staged((props) => ({ steps: [props.add("die")] }));
  const kept = scene.objects.slice(1);
  expect(kept.length).toBeGreaterThan(3);
  for (const { name, body } of kept) {
    const before = recorded.objects.find((object) => object.name === name);
    expect(scene.world.bodies[body].pose).toEqual(recorded.world.bodies[before.body].pose);
  }
  for (const [i, { pose }] of jittered(scene, props.random).world.bodies.entries()) {
    const shift = length(subtract(pose.position, scene.world.bodies[i].pose.position));
    expect([shift > 0, shift < 0.01]).toEqual([true, true]);
  }
});

test("no type's words favour the right option by length, or by the words that it shares with the question", () => {
  const recorded = placeScene(builtIn("sort-three"), 0);
  const wordsOf = (text) => text.match(/\w+/g);
  for (const { type, draft } of QUESTION_TYPES) {
    const wins = [0, 0];
    for (let seed = 0; seed < 400; seed++) {
      const { question, options } = draft(new SceneEdit(recorded, randomStream(type, seed, "words")));
      const texts = options.map(({ text }) => (typeof text === "string" ? text : text(1)));
      const shared = (text) => wordsOf(text).filter((word) => wordsOf(question).includes(word)).length;
      for (const [i, scores] of [texts.map((text) => text.length), texts.map(shared)].entries())
        if (scores[0] === Math.max(...scores))
          wins[i] += 1 / scores.filter((score) => score === scores[0]).length;
    }
    for (const won of wins) expect(Math.abs(won / 400 - 0.25), type).toBeLessThan(0.08);
  }
});

test("a shard has the very rows of the whole, and a model is scored on its chat examples' own prompts", async () => {
  const shard = await exported("causal", [run.out], "--image-size 64 --frames 14 --shard 2/2 --chat");
  const chat = await rowsOf(shard.out, "causal_chat");
  expect(chat.map(({ id, images }) => [id, images])).toEqual(
    rows.slice(12).map(({ id, images }) => [id, images]),
  );
  const [{ messages, key }] = chat;
  const [asked, said] = messages.map(({ content }) => content.map(({ text }) => text ?? "").join(""));
  const { flags, requests } = await fakeModelServer((text) => (text === asked ? said : "Hard to tell."));
  expect(await scoring(flags)).toMatchObject({ rows: 14, unanswered: 13, rates: { accuracy: { hits: 1 } } });
  const pictures = requests.map(
    ({ messages: [{ content }] }) => content.filter(({ type }) => type !== "text").length,
  );
  expect(pictures.sort().slice(-2)).toEqual([1, 4]);
  const { answer } = rows[12];
  const completions = [
    said,
    `(${answer})`,
    `Answer: ${answer.toLowerCase()}`,
    answer === "A" ? "B" : "A",
    "A cube is in the way",
  ];
  expect(await Promise.all(completions.map((text) => reward(key, text)))).toEqual([1, 1, 1, 0, 0]);
  for (const text of [
    `So the answer is ${answer}.`,
    `<answer>${answer}</answer>`,
    `Thus $\\boxed{${answer}}$`,
  ])
    expect(await reward(key, text), text).toBe(1);
  await expect(reward(key, [{ content: said }])).rejects.toThrow(/the text of a completion/);
  // Letters are dealt four at a time within a type.
  expect([rows[12].answer, rows[13].answer].map((letter, i) => letter === rows[i].answer)).toEqual([
    false,
    false,
  ]);
});

test("the mean weighs each type alike, and the groups are dimensions and types", async () => {
  const right = rows.filter(({ type }) => type === "spatial_precondition");
  const file = newFile(
    "a.jsonl",
    jsonLines(right.map(({ id, answer }) => ({ id, answer: ` ${answer.toLowerCase()}` }))),
  );
  const { rates, groups } = await scoring("--predictions", [file]);
  expect(rates.accuracy.rate).toBe(2 / 14);
  expect(rates.mean.rate).toBeCloseTo(1 / 12);
  expect(groups).toHaveLength(4 + 12);
  const { stdout } = await tableloop("score causal", [data.out, "--predictions", file]);
  expect(stdout).toMatch(/rows +accuracy\n/);
  expect(groups.find(({ name }) => name === "executability").rates.accuracy).toMatchObject({
    hits: 2,
    count: 5,
  });
});

test("a sheet can be of one type", async () => {
  expect((await tableloop("sheet --json --type State_Evolution", [data.out])).json.frames).toBe(1);
  expectRefusal(await tableloop("sheet --type counterfactal", [data.out]), /Did you mean "counterfactual"/);
});

test.each([
  [3, 0.3, [2, 1]],
  [12, 0.5, [6, 6]],
  [10, 0.6, [4, 6]],
  [24, 0.2, [19, 5]],
  [100, 0.3, [64, 36]],
])("--frames %i with --test-share %f gives just so many questions", (frames, testShare, expected) => {
  const episodes = Array.from({ length: 50 }, (_, i) => ({ key: { task: `task-${i}` } }));
  expect(divide(episodes, { frames, testShare }, 12).map((share) => share.frames)).toEqual(expected);
  expect(() => divide(episodes, { frames: 1, testShare }, 12)).toThrow(/--frames 2 or more/);
});
