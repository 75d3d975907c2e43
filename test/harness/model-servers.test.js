import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { blame, compareSwitching, run } from "../../harness/index.ts";
import { readRecord } from "../../results/store/records.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { expectRefusal, launchWarm, linesOf, summaryOf, tableloop, tableloopWith } from "../support/cli.js";
import { fakeModelServer, fakePolicyServer } from "../support/fakes.js";
import { allText, newFile, newFolder } from "../support/files.js";
import { reasoningModel, seeing, WRITERS } from "../support/model-habits.js";

const PLAN = 'The cube is red.\n```json\n{"steps": ["put the red cube in the bowl"]}\n```';
const PLANNED = "--task cube-in-bowl --policy scripted --planner vlm --seeds 0..1";
const KEY = "sk-0123456789abcdef";
const busy = (headers) => ({ status: 429, headers, body: { error: { message: "Rate limit reached" } } });

test("each prompt and answer is in the record, and a repeated run asks nothing", async () => {
  const { flags, requests } = await fakeModelServer(() => PLAN);
  const cache = ["--cache", newFolder()];
  const first = await summaryOf(PLANNED, flags, cache);
  expect(first).toMatchObject({
    successes: 2,
    queries: 2,
    inputTokens: 200,
    outputTokens: 14,
    calls: { sent: 2, cached: 0 },
  });
  expect(first.oracleParts).not.toContain("planner");
  expect(readRecord(first.out, linesOf(first.out)[0]).queries).toMatchObject([
    { kind: "decomposition", answer: PLAN, prompt: expect.stringContaining("Put the red cube in the bowl.") },
  ]);
  expect(await summaryOf(PLANNED, flags, cache)).toMatchObject({
    digest: first.digest,
    calls: { sent: 0, cached: 2 },
  });
  expect(requests).toHaveLength(2);
});

test("a user's prompts and request fields reach the server", async () => {
  const { flags, requests } = await fakeModelServer(() => PLAN);
  const prompts = newFile("prompts.yaml", '\uFEFFdecomposition: "{{wrist}}Plan: {{instruction}}"\r\n');
  await summaryOf(PLANNED, flags, [
    "--model-prompts",
    prompts,
    "--model-options",
    '{"temperature": null, "topK": 3}',
  ]);
  expect(requests[0].messages[0].content).toMatchObject([
    { type: "image_url" },
    { text: "Plan: Put the red cube in the bowl." },
  ]);
  expect([requests[0].temperature, requests[0].topK]).toEqual([undefined, 3]);
});

test("refusals and unusable answers are counted apart", async () => {
  const answers = ["I'm sorry, I can't help with that.", "A table with things on it."];
  const { flags } = await fakeModelServer(() => answers.shift());
  expect(await summaryOf(PLANNED, flags)).toMatchObject({ successes: 0, errors: 0, refused: 1, unusable: 1 });
});

test("a server that keeps answering 429 gives errors that lower no rate, and resuming retries them", async () => {
  let calls = 0;
  const { flags } = await fakeModelServer(() => (++calls <= 3 ? busy({ "retry-after": "0" }) : PLAN));
  const again = [
    "run",
    PLANNED,
    flags,
    "--retries 2 --workers 1 --concurrency 1 --name mine --json --out",
    [newFolder()],
  ];
  const first = await tableloop(...again);
  expect(first.code).toBe(3);
  expect(first.json).toMatchObject({ episodes: 2, errors: 1, successRate: 1 });
  expect(first.json.messages[0].message).toMatch(/429 Rate limit reached/);
  expect((await tableloop(...again)).json).toMatchObject({ errors: 0, successes: 2 });
  expect(calls).toBe(5);
});

test("a retry waits for Retry-After", async () => {
  const { flags, requests } = await fakeModelServer(() =>
    requests.length === 1 ? busy({ "retry-after": "2" }) : PLAN,
  );
  expect((await summaryOf(PLANNED, flags, "--seeds 0")).successes).toBe(1);
  expect(requests[1].at - requests[0].at).toBeGreaterThan(1900);
});

test.each([
  ["hangs", () => new Promise(() => {}), /no answer within 2.01 s/],
  ["drops the connection", (_, request) => request.socket.destroy() && PLAN, /other side closed/],
  ["has lost its route", () => ({ status: 404, body: { error: { message: "No tunnel" } } }), /404 No tunnel/],
  [
    "aborts its answer",
    () => ({ body: { choices: [{ finish_reason: "abort", message: { content: "" } }] } }),
    /gave up the answer/,
  ],
  [
    "fails",
    () => ({ status: 500, body: { error: { message: "CUDA out of memory" } } }),
    /500 CUDA out of memory/,
  ],
])("a server that %s gives errors with its message", async (_, answer, message) => {
  const { flags } = await fakeModelServer(answer);
  const { code, stdout } = await tableloop("run", PLANNED, flags, "--timeout 2.01 --retries 0");
  expect(stdout).toMatch(message);
  expect(code).toBe(3);
});

test("the cap on calls holds across workers", async () => {
  const load = { now: 0, most: 0 };
  const { flags } = await fakeModelServer(async () => {
    load.most = Math.max(load.most, ++load.now);
    await sleep(400);
    load.now--;
    return PLAN;
  });
  await summaryOf(PLANNED, flags, "--seeds 0..7 --max-steps 1 --workers 2 --max-calls 1");
  expect(load.most).toBe(1);
});

test("a wrong key, model or address stops the run before any episode", async () => {
  const { flags, requests, stop } = await fakeModelServer(() => PLAN, { key: KEY });
  const run = (key, ...parts) => launchWarm(["run", PLANNED, ...parts], { OPENAI_API_KEY: key }).ended;
  expectRefusal(
    await run("sk-wrong-wrong", flags),
    /401 Incorrect API key: Bearer \[key\]. Check the variable OPENAI_API_KEY/,
  );
  expectRefusal(await run(KEY, flags, "--model smal"), /The model smal does not exist.*Did you mean "small"/);
  expectRefusal(await run(KEY, flags.replace("/v1", "")), /often ends in \/v1/);
  expectRefusal(
    await run(KEY, flags.replace("//", `//me:${KEY}@`)),
    /^error: --base-url: an address takes no user[^@]*$/,
  );
  expectRefusal(await run(KEY), /--planner vlm needs a vision-language model/);
  expectRefusal(
    await tableloop("run --switching verifier --prompt blank"),
    /Name one with --model or --verifier/,
  );
  expectRefusal(await tableloop("compare-switching", flags), /^error: .*Set the variable OPENAI_API_KEY/);
  expect(requests).toEqual([]);
  stop();
  expectRefusal(await run(KEY, flags), /ECONNREFUSED/);
});

test("a key that the server repeats reaches no file or log", async () => {
  const answers = [`${KEY} ${PLAN}`, { status: 400, body: { error: { message: `Bad request for ${KEY}` } } }];
  const { flags } = await fakeModelServer(() => answers.shift(), { key: KEY });
  const [out, cache] = [newFolder(), newFolder()];
  const { stdout, stderr } = await tableloopWith({ OPENAI_API_KEY: KEY }, "run", PLANNED, flags, [
    "--out",
    out,
    "--cache",
    cache,
  ]);
  const written = stdout + stderr + allText(out) + allText(cache);
  expect(written).toContain("Bad request for [key]");
  expect(written).toContain("[key] The cube is red");
  expect(written).not.toContain(KEY);
});

test("an unusable answer is shown, and a finished run needs no server", async () => {
  const { flags, stop } = await fakeModelServer(() => "Pick up the cube");
  const again = ["run", PLANNED, flags, "--name mine --out", [newFolder()]];
  expect((await tableloop(...again)).stderr).toMatch(/question: "Pick up the cube". Each step must read/);
  stop();
  expect((await tableloop(...again)).code).toBe(0);
});

const BRIEF = { task: "cube-in-bowl", policy: "scripted", planner: "vlm", seeds: 0, maxSteps: 1, workers: 1 };
const briefly = (options) => run({ ...BRIEF, model: "small", name: "mine", out: newFolder(), ...options });

test("a run's answers are reused when it is resumed, and by no other run", async () => {
  const { baseUrl, requests } = await fakeModelServer(() => PLAN);
  const { out } = await briefly({ baseUrl });
  expect((await briefly({ baseUrl })).calls).toEqual({ sent: 1, cached: 0 });
  writeFileSync(join(out, "episodes.jsonl"), "");
  expect((await briefly({ baseUrl, out })).calls).toEqual({ sent: 0, cached: 1 });
  expect(requests).toHaveLength(2);
  expect(readManifest(out)).toMatchObject({ settings: { coordinates: null } });
  expect(readManifest(out).options.cache).toBeUndefined();
});

test("blame gets its run's answers, and the switching rules share theirs", async () => {
  const { baseUrl, requests } = await fakeModelServer(() => PLAN);
  const { out } = await briefly({ baseUrl, policy: "idle" });
  const { swaps } = await blame(out, { name: "mine", workers: 1 });
  expect(linesOf(swaps.find(({ part }) => part === "policy").run.out)[0].queries).toBe(1);
  expect(requests).toHaveLength(1);
  const options = { ...BRIEF, model: "small", baseUrl, out: newFolder() };
  const { rules } = await compareSwitching({ ...options, rules: "none,clock" });
  expect(rules.map(({ run }) => run.calls.sent)).toEqual([1, 0]);
  await expect(compareSwitching({ ...options, rules: "gripper,oracle", name: "newer" })).rejects.toThrow(
    /tested .*, not newer/,
  );
});

test("the manifest has what the server took and what the trial found, and a resume needs neither again", async () => {
  const { baseUrl, stop } = await fakeModelServer(seeing(WRITERS["yx-1000"]), { vet: reasoningModel });
  const options = { baseUrl, planner: "oracle", grounding: "vlm" };
  const { out, digest } = await briefly(options);
  expect(readManifest(out).settings).toMatchObject({
    coordinates: "yx-1000",
    modelOptions: '{"max_completion_tokens":16384}',
  });
  stop();
  expect(await briefly({ ...options, out })).toMatchObject({ digest, errors: 0 });
  await expect(briefly({ ...options, out, coordinates: "xy-1000" })).rejects.toThrow(
    /coordinates was yx-1000/,
  );
});

test("keys in the options and the address reach the server alone, and another key is the same system", async () => {
  const [token, path] = ["Zq81LmTx04PvRk7a", "/Zq81LmTx04PvRk7a/v1"];
  const echo = { status: 400, body: { error: { message: `No ${token} for first-key-1` } } };
  const answers = [`${token} first-key-1 ${PLAN}`, echo];
  const { baseUrl, requests } = await fakeModelServer(() => answers.shift() ?? PLAN, { path });
  const files = newFolder();
  const withKey = (key, out = join(files, "run")) =>
    briefly({
      baseUrl,
      seeds: "0..1",
      modelOptions: { extra: { api_key: key }, stop_token: "END" },
      markdown: join(files, "run.md"),
      junit: join(files, "run.xml"),
      out,
    });
  const first = await withKey("first-key-1");
  expect(requests[0].extra).toEqual({ api_key: "first-key-1" });
  expect(JSON.stringify(first) + allText(files)).not.toMatch(/Zq81|first-key/);
  expect(allText(files)).toContain("No [key] for [key]");
  expect(readManifest(first.out).settings.modelOptions).toContain('"stop_token":"END"');

  // As the release before stored them.
  const manifest = join(first.out, "manifest.json");
  const old = readFileSync(manifest, "utf8")
    .replaceAll("/[key]/", `/${token}/`)
    .replaceAll("[key]", "first-key-1");
  writeFileSync(manifest, old);
  expect(JSON.stringify(readManifest(first.out))).not.toMatch(/Zq81|first-key/);
  expect(await withKey("second-key-2")).toMatchObject({ episodes: 2, errors: 0 });
  expect(requests.at(-1).extra).toEqual({ api_key: "second-key-2" });
});

test("a token in a policy server's address is in no file, and a stored address gets it back from a variable", async () => {
  const { policy } = await fakePolicyServer((_, socket) => void socket.send("no route /Zq81LmTx04PvRk7a"));
  const options = { task: "cube-in-bowl", seeds: 0, preset: "libero", workers: 1, retries: 0 };
  const stored = () => run({ ...options, policy: `${policy}/[key]`, out: newFolder() });
  const { out } = await run({ ...options, policy: `${policy}/Zq81LmTx04PvRk7a`, out: newFolder() });
  expect(allText(out)).toContain("no route /[key]");
  expect(allText(out)).not.toContain("Zq81");
  await expect(stored()).rejects.toThrow(/Put the key back.*TABLELOOP_POLICY_ADDRESS/);
  vi.stubEnv("TABLELOOP_POLICY_ADDRESS", `${policy}/Zq81LmTx04PvRk7a`);
  onTestFinished(vi.unstubAllEnvs);
  expect((await stored()).messages[0].message).toContain("no route /[key]");
});
