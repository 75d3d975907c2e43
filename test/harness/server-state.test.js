// A server may keep one state for all its clients, and another checkpoint may take its port.
import { expect, test } from "vitest";
import { openPool } from "../../harness/workers/in-flight.ts";
import { readGreeting, serverLimit } from "../../policies/remote/greeting.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { expectRefusal, linesOf, summaryOf, tableloop } from "../support/cli.js";
import { episodeCounter, fakePolicyServer } from "../support/fakes.js";
import { newFile, newFolder } from "../support/files.js";

const STILL = [[0, 0, 0, 0, 0, 0, -1]];
const STATE_ONLY = "state: { position: position }\nepisode: { seed: seed }\naction: { space: ee_delta }";
const preset = newFile("preset.yaml", STATE_ONLY);

/** As LeRobot's policies: one queue, filled from the observation when it is empty, and reset for each new client. */
async function queueingServer() {
  const counter = episodeCounter();
  let queue = [];
  const answer = ({ seed }, socket) => {
    counter.ask(socket);
    if (queue.length === 0)
      queue = [1, 2, 3, 4, 5, 6, 7].map((i) => [0, (seed - 1.5) / i / 500, 0, 0, 0, 0, -1]);
    return queue.shift();
  };
  const greeting = () => {
    queue = [];
    return {};
  };
  return { ...(await fakePolicyServer(answer, { greeting, preset })), counter };
}

test("a server with one queue of actions scores by default what it does alone, however many workers there are", async () => {
  const play = async (more) => {
    const { flags, counter } = await queueingServer();
    const { digest } = await summaryOf("--task cube-in-bowl --seeds 0..3 --max-steps 60", flags, more);
    return { digest, most: counter.most };
  };
  const alone = await play("--workers 1 --concurrency 1");
  expect(await play("--workers 3")).toEqual({ digest: alone.digest, most: 1 });
  const lifted = await play("--workers 2 --concurrency 3");
  expect(lifted.digest).not.toBe(alone.digest);
  expect(lifted.most).toBeOneOf([2, 3]);
});

test.each([
  ["shared", "shared-state", true],
  ["carried-over", "carries-state", false],
])("probe says that a server's queue is %s, and that the limit must stay", async (verdict, kind, resets) => {
  let queue = [];
  const answer = ({ position, reset }) => {
    if (queue.length === 0 || (resets && reset))
      queue = Array(8).fill([position.data.readFloatLE(8) / 20, 0, 0, 0, 0, 0, -1]);
    return queue.shift();
  };
  const preset = newFile("preset.yaml", STATE_ONLY.replace("seed: seed", "reset: first"));
  const { json } = await tableloop("probe --json", (await fakePolicyServer(answer, { preset })).flags);
  expect(json.sharing.verdict).toBe(verdict);
  expect(json.warnings).toContainEqual({
    kind,
    message: expect.stringMatching(/not safe to raise --concurrency/),
  });
});

test.each([
  [undefined, undefined, undefined, 1],
  [undefined, 4, undefined, 4],
  [undefined, undefined, 8, 8],
  [undefined, 16, 8, 8],
  [1, 16, 8, 1],
  [32, undefined, 8, 32],
])(
  "with --concurrency %s, %s in the preset and %s in the greeting, a server gets %d at once",
  (asked, inPreset, inGreeting, most) => {
    expect(serverLimit({ preset: { concurrency: inPreset }, concurrency: inGreeting }, asked)).toBe(most);
  },
);

test("--concurrency 1 is one episode over all workers", async () => {
  const { pool, limiter } = openPool({ server: { preset: {}, timeout: 300 } }, {}, 100, 8, 1);
  await pool.close();
  limiter.answered(0.01);
  expect([pool.workers, limiter.limit]).toEqual([1, 1]);
});

test("a greeting's hash follows its values, and not the order of its keys or its concurrency", () => {
  const hashOf = (greeting, preset = {}) => readGreeting(greeting, preset).greetingHash;
  const greeting = { model: { step: 1000, name: "a" }, mean: Buffer.of(1, 2) };
  expect(hashOf({ concurrency: 4, mean: Buffer.of(1, 2), model: { name: "a", step: 1000 } })).toBe(
    hashOf(greeting),
  );
  expect(hashOf({ ...greeting, uptime: 5 }, { greeting: { ignore: ["uptime"] } })).toBe(hashOf(greeting));
  const others = [
    { model: { step: "1000", name: "a" } },
    { mean: Buffer.of(1, 3) },
    { mean: NaN },
    { mean: null },
    { more: null },
    {},
  ];
  expect(new Set(others.map((change) => hashOf({ ...greeting, ...change }))).size).toBe(others.length);
});

test.each([0, 1.5, "8", true])("a greeting's concurrency of %j is refused", (concurrency) => {
  expect(() => readGreeting({ concurrency }, {})).toThrow(/whole number from 1/);
});

test("another checkpoint on the same port stops the run, and only the first can resume it", async () => {
  let [checkpoint, answers] = ["first", 0];
  const answer = () => {
    if (++answers === 2) checkpoint = "second";
    return STILL;
  };
  const { flags } = await fakePolicyServer(answer, {
    greeting: () => ({ robot: "panda", checkpoint }),
    preset,
  });
  const out = newFolder();
  const again = ["run --task cube-in-bowl --seeds 0..3 --max-steps 1 --name mine", flags, ["--out", out]];
  expectRefusal(
    await tableloop(...again),
    /its greeting has changed in "checkpoint", so it may be another policy/,
  );
  expect([linesOf(out).length, answers]).toEqual([2, 2]);
  expect(readManifest(out).hashes.greeting).toBe(
    readGreeting({ checkpoint: "first", robot: "panda" }, {}).greetingHash,
  );
  expectRefusal(await tableloop(...again), /greeting \w+ was/);
  checkpoint = "first";
  expect([(await tableloop(...again)).code, linesOf(out).length, answers]).toEqual([0, 4, 4]);
});
