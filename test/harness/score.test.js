import { appendFileSync, cpSync, readFileSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { readKept } from "../../harness/benchmarks/score/folder.ts";
import { score } from "../../harness/benchmarks/score/score.ts";
import { packageFile } from "../../sim/package-file.ts";
import { endOf, expectRefusal, launch, summaryOf, tableloop, tableloopWith } from "../support/cli.js";
import { exported, jsonLines, rowsOf, solvedRun } from "../support/datasets.js";
import { fakeModelServer } from "../support/fakes.js";
import { allText, newFile, newFolder } from "../support/files.js";
import { seeing, WRITERS } from "../support/model-habits.js";
import { linearModel } from "../support/models.js";

let [dataset, states, plans] = [];

beforeAll(async () => {
  const { out } = await solvedRun();
  dataset = (await exported("subtask-states", [out], "--image-size 64")).out;
  await exported("decomposition", [out], "--image-size 64 --out", [dataset]);
  [states, plans] = [await rowsOf(dataset), await rowsOf(dataset, "decomposition")];
});

const scoring = (kind, ...parts) => tableloop("score --json", kind, [dataset], ...parts);
const predictions = (rows, answerOf) => [
  "--predictions",
  newFile("answers.jsonl", jsonLines(rows.map((row) => ({ id: row.id, answer: answerOf(row) })))),
];
const ratesOf = ({ rates }) =>
  Object.fromEntries(Object.entries(rates).map(([name, { rate }]) => [name, rate]));
const shareOf = (rows, holds) => rows.filter(holds).length / rows.length;

test.each([
  ["decomposition", (row) => row.subtasks, { exact: 1, order: 1 }],
  ["verification", (row) => row.label, { truePositive: 1, trueNegative: 1, accuracy: 1 }],
  ["state-tracking", (row) => row.achieved, { frames: 1, subgoals: 1 }],
  [
    "next-subgoal",
    (row) => row.subtasks[row.achieved.indexOf(false)] ?? null,
    { valid: 1, redundant: 0, preparing: 0, invalid: 0 },
  ],
])("the true answers to %s score 100%%", async (kind, answerOf, expected) => {
  const { json } = await scoring(kind, predictions(kind === "decomposition" ? plans : states, answerOf));
  expect(ratesOf(json)).toEqual(expected);
  expect(json.unanswered).toBe(0);
});

test("a constant answer scores its baseline, which is the share of such frames", async () => {
  const never = [
    "--verifier",
    newFile("never.mjs", "export default () => ({ count: () => console.log('No') ?? 0 });"),
  ];
  const verification = (await scoring("verification", never)).json;
  const tracking = (await scoring("state-tracking", never)).json;
  for (const { rate, baseline } of [verification, tracking].flatMap(({ rates }) => Object.values(rates)))
    expect(rate).toBe(baseline);
  expect(ratesOf(verification)).toEqual({ truePositive: 0, trueNegative: 1, accuracy: 0.5 });
  expect(tracking.rates.frames.rate).toBe(
    shareOf(states, ({ achieved, visible }) => !achieved.some((done, i) => done && visible[i])),
  );
  const fresh = verification.groups.find(({ name }) => name === "fresh");
  expect(fresh).toMatchObject({
    rows: states.filter(({ tags }) => tags[0] === "fresh").length,
    rates: { accuracy: { hits: 0 } },
  });
});

test("a flag that has no effect gets one note", async () => {
  const given = predictions(states, () => true);
  const { stderr } = await scoring("verification --image-size 64 --planning joint --out elsewhere", given);
  expect(stderr.match(/\S+(?= is not used)/g)).toEqual(["--image-size", "--planning", "--out"]);
});

test("a row with no prediction is unanswered and wrong, whatever its label", async () => {
  const { json } = await scoring(
    "verification",
    predictions(states.slice(0, 10), (row) => row.label),
  );
  expect(json).toMatchObject({
    unanswered: states.length - 10,
    rates: { accuracy: { hits: 10, count: states.length } },
  });
});

test("predictions with a BOM, CRLF, blank lines and 0 or 1 score the same, and bad ones name their line", async () => {
  const lines = states.map(({ id, label }) => JSON.stringify({ id, answer: Number(label) }));
  const scored = (text) => scoring("verification", "--predictions", [newFile("mine.jsonl", text)]);
  expect((await scored(`\uFEFF${lines.join("\r\n\r\n")}`)).json.rates.accuracy.rate).toBe(1);
  const [{ id, label }] = states;
  const second = (answer) => `${lines[0]}\n${JSON.stringify({ id, answer })}`;
  expectRefusal(await scored(second("perhaps")), /mine.jsonl:2: answer/);
  expectRefusal(await scored(second(!label)), /mine.jsonl:2: .* another answer/);
  expectRefusal(await scored(Buffer.from(lines[0], "utf16le")), /Save it as UTF-8/);
  expectRefusal(await scored(`[${lines}]`), /Each line is one object/);
  expectRefusal(await scored("id,answer\n"), /mine.jsonl:1: not JSON/);
  expectRefusal(await scored('{"id": "other", "answer": true}'), /no line has the id of a row/);
});

test("a model gets the loop's prompt and both pictures", async () => {
  const server = await fakeModelServer((text) =>
    text.includes("egg") ? "I cannot help with that." : '{"count": 1}',
  );
  const { json } = await scoring("verification", server.flags, "--cache none");
  const subgoalOf = (row) => row.subtasks[row.query_idx];
  const answered = states.filter((row) => !subgoalOf(row).includes("egg"));

  expect(json).toMatchObject({
    queries: states.length,
    inputTokens: 100 * states.length,
    refused: states.length - answered.length,
    unanswered: states.length - answered.length,
  });
  expect(json.rates.accuracy.hits).toBe(answered.filter((row) => row.label).length);
  const parts = server.requests[0].messages[0].content;
  expect(parts.map(({ type }) => type)).toEqual(["image_url", "image_url", "text"]);
  expect(parts[2].text).toMatch(/The robot may or may not have done this step: (put|open|close) /);
});

test("state tracking asks once for each distinct subgoal", async () => {
  const server = await fakeModelServer(() => "0");
  const { json } = await scoring("state-tracking", server.flags, "--cache none");
  expect(json.queries).toBe(states.reduce((total, { subtasks }) => total + new Set(subtasks).size, 0));
});

test("another server, or a module whose imports changed, is asked afresh", async () => {
  const accuracies = [];
  for (const answer of ["yes", "no"]) {
    const server = await fakeModelServer(() => answer);
    accuracies.push(
      (await scoring("verification", server.flags, "--cache none")).json.rates.truePositive.rate,
    );
  }
  const folder = newFolder();
  const verifier = newFile(
    "v.mjs",
    'import n from "./n.mjs"; export default () => ({ count: () => n });',
    folder,
  );
  for (const count of [1, 0]) {
    newFile("n.mjs", `export default ${count};`, folder);
    // A process loads a module only once.
    const { json } = await tableloopWith({}, "score --json verification", [dataset, "--verifier", verifier]);
    accuracies.push(json.rates.truePositive.rate);
  }
  expect(accuracies).toEqual([1, 0, 1, 0]);
});

test("a verifier that does not look learns nothing from the step or the marks", async () => {
  const blind =
    "export default () => ({ count: ({ observation, marks }) => observation.step > 8 || !marks });";
  const { json } = await scoring("verification", "--verifier", [newFile("blind.mjs", blind)]);
  expect(ratesOf(json)).toEqual({ truePositive: 0, trueNegative: 1, accuracy: 0.5 });
});

test("a model's plans and next subgoals are read as in the loop", async () => {
  const step = "Place a blue cube onto the tray";
  const server = await fakeModelServer((text) =>
    JSON.stringify(text.includes('"steps"') ? { steps: [step, step] } : { next: step }),
  );
  expect((await scoring("decomposition", server.flags)).json.rates.exact).toMatchObject({
    hits: 1,
    count: 4,
  });
  const open = states.filter(({ scene, label }) => scene === "two-cubes-on-tray" && !label);
  expect((await scoring("next-subgoal", server.flags)).json.rates.valid.hits).toBe(open.length);
});

test("errors count in no rate, scoring resumes, and kept answers score again with no server or key", async () => {
  let failing = true;
  const overloaded = { status: 500, body: { error: { message: "out of memory" } } };
  const server = await fakeModelServer((text) => (failing && text.includes("drawer") ? overloaded : "yes"), {
    key: "sk-secret",
  });
  const out = newFolder();
  const flags = [
    "score verification --json",
    [dataset],
    server.flags,
    "--cache none --retries 0 --name mine --out",
    [out],
  ];
  const ask = (...more) => tableloopWith({ OPENAI_API_KEY: "sk-secret" }, ...flags, ...more);
  const first = await ask();
  expect(first).toMatchObject({ code: 3, stderr: expect.stringContaining("out of memory") });
  expect((first.json.rates.accuracy?.count ?? 0) + first.json.errors).toBe(states.length);

  failing = false;
  server.requests.length = 0;
  appendFileSync(first.json.answers, '{"id": "cut sho');
  const second = await ask();
  expect([second.code, second.json.errors, server.requests.length]).toEqual([0, 0, first.json.errors]);
  expect(allText(out)).not.toContain("sk-secret");
  expectRefusal(await ask("--model large"), /holds answers for another model/);

  server.stop();
  expect((await tableloop(...flags)).json).toEqual(second.json);
  expect((await scoring("verification", "--name mine --predictions", [second.json.answers])).json).toEqual(
    second.json,
  );
});

test("a model's kept answers resume only under their name, and another scoring asks afresh", async () => {
  let answer = "yes";
  const { baseUrl, requests } = await fakeModelServer(() => answer);
  const ask = (options) => score("verification", dataset, { model: "small", baseUrl, frames: 4, ...options });
  const out = newFolder();
  const first = await ask({ out, modelOptions: { api_key: "first-key" } });
  expect(allText(out)).not.toContain("first-key");
  const again = { out, modelOptions: { api_key: "second-key" } };
  answer = "no";
  await expect(ask(again)).rejects.toThrow(`resume with --name ${first.name}`);
  await expect(ask({ ...again, name: "other" })).rejects.toThrow(/not of other/);
  requests.length = 0;
  expect(await ask({ ...again, name: first.name })).toEqual(first);
  expect(requests).toEqual([]);
  const second = await ask({ ...again, out: newFolder() });
  expect(second.name).not.toBe(first.name);
  expect(second.rates.accuracy.hits).toBe(4 - first.rates.accuracy.hits);
  expect(requests.length).toBeGreaterThan(0);
});

test("a model's answers from before names resume under the model's name, with the fields of that time", async () => {
  const { baseUrl, requests } = await fakeModelServer(() => "yes");
  const options = { model: "small", baseUrl, out: newFolder() };
  await score("verification", dataset, { ...options, frames: 1 });
  const { name, ...settings } = readKept(options.out);
  const modelOptions = { max_completion_tokens: 4096, temperature: 0 };
  newFile("scoring.json", JSON.stringify({ ...settings, modelOptions }), options.out);
  await expect(score("verification", dataset, options)).rejects.toThrow(/resume with --name small\./);
  await score("verification", dataset, { ...options, frames: 3, name: "small" });
  expect(requests.at(-1)).toMatchObject(modelOptions);
});

test("the printed command carries the generated name, and says where the key goes", async () => {
  const server = await fakeModelServer(() => void child.kill("SIGINT") ?? new Promise(() => {}));
  const options = ["--model-options", '{"api_key": "first-key", "stop_token": "END"}'];
  const child = launch(["score verification --max-calls 1", [dataset], server.flags, options]);
  const { stderr } = await endOf(child);
  expect(stderr).toMatch(
    /'\{"api_key":"\[key\]","stop_token":"END"\}' --name small-\w{8}\n.*Put yours back.* in --model-options/,
  );
  expect(stderr).not.toContain("first-key");
});

test("an answer that the token limit cut off is an error, and is asked for again", async () => {
  let answer = { body: { choices: [{ finish_reason: "length", message: { content: "Let me see" } }] } };
  const { baseUrl } = await fakeModelServer(() => answer);
  const options = { model: "small", baseUrl, frames: 2, name: "mine", out: newFolder() };
  expect(await score("verification", dataset, options)).toMatchObject({ errors: 2, unanswered: 0 });
  answer = "yes";
  expect(await score("verification", dataset, options)).toMatchObject({ errors: 0, unanswered: 0 });
});

test("grounded plans are scored in the convention that the trial finds", async () => {
  const { baseUrl } = await fakeModelServer(seeing(WRITERS["xy-pixels"]));
  const options = { model: "small", baseUrl, frames: 1, name: "mine", out: newFolder() };
  const scored = () => score("grounded-plans", packageFile("test/fixtures/plans-v1"), options);
  const first = await scored();
  expect(readKept(options.out).coordinates).toBe("xy-pixels");
  expect(await scored()).toEqual(first);
});

test("an ONNX verifier gets the row's pixels, offline and in the loop", async () => {
  const reds = await Promise.all(
    states.map(async (row) => (await sharp(row.image_wrist.bytes).raw().toBuffer())[0]),
  );
  const bar = reds.toSorted((a, b) => a - b)[reds.length >> 1] - 0.5;
  // Its output passes one half where the first pixel's red passes the bar.
  const model = linearModel({
    inputs: [["wrist", "uint8", ["N", 64, 64, 3]]],
    output: ["count", "float32", ["N", 1]],
    weights: Array.from({ length: 64 * 64 * 3 }, (_, i) => [i === 0 ? 0.001 : 0]),
    bias: [0.5 - 0.001 * bar],
  });
  const { answers } = (await scoring("verification", "--verifier", [model], "--out", [newFolder()])).json;
  const said = readFileSync(answers, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).answer);
  expect(said).toEqual(reds.map((red) => red > bar));
  expect(new Set(said).size).toBe(2);

  const constant = (bias) =>
    linearModel({
      inputs: [["prompt", "uint8", ["N", 8, 8, 3]]],
      output: ["count", "float32", ["N", 1]],
      bias: [bias],
    });
  const loop =
    "--task banana-and-sponge --seeds 0 --workers 1 --policy scripted --switching verifier --verifier";
  expect((await summaryOf(loop, [constant(0.1)])).successes).toBe(0);
  expect((await summaryOf(loop, [constant(0.9)])).subgoalsReached).toBeGreaterThan(0);
  expectRefusal(await scoring("state-tracking", "--verifier", [constant(1)]), /marks for only one subtask/);
  expectRefusal(await scoring("verification", "--verifier", [linearModel({})]), /unknown input "position"/);
});

test("what cannot be scored is refused", async () => {
  expectRefusal(
    await scoring("verification"),
    /takes one of --model, --verifier FILE and --predictions FILE/,
  );
  expectRefusal(await scoring("verifcation", "--model small"), /Did you mean "verification"/);
  const given = predictions(states, () => true);
  expectRefusal(await scoring("verification", "--split test", given), /has no split "test". It has: train/);
  const cut = newFolder();
  cpSync(dataset, cut, { recursive: true });
  truncateSync(join(cut, "subtask_states/train-00000-of-00001.parquet"), 5000);
  expectRefusal(await tableloop("score verification", [cut], given), /cannot be read as Parquet/);
});

test("a dataset and kept answers of format version 1 still open", async () => {
  const out = newFolder();
  cpSync(packageFile("test/fixtures/scores-v1"), out, { recursive: true });
  const old = [packageFile("test/fixtures/dataset-v1")];
  const verifier = ["--verifier", packageFile("test/fixtures/verifier.mjs")];
  const { json, stderr } = await tableloop("score verification --json", old, verifier, "--out", [out]);
  expect(stderr).toMatch(/2 answers are kept/);
  expect(ratesOf(json)).toEqual({ truePositive: 1, trueNegative: 0, accuracy: 0.5 });
  const plan = predictions(await rowsOf(old[0], "decomposition"), () => ["put the red cube in the bowl"]);
  expect((await tableloop("score decomposition --json", old, plan)).json.rates.exact.rate).toBe(1);
});

test("a damaged scoring.json is refused by name", () => {
  const folder = dirname(newFile("scoring.json", "{"));
  expect(() => readKept(folder)).toThrow(/scoring\.json is damaged/);
});
