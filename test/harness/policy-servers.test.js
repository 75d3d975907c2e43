import { expect, test } from "vitest";
import { expectRefusal, linesOf, tableloop, tableloopWith } from "../support/cli.js";
import { fakePolicyServer } from "../support/fakes.js";
import { allText, newFolder } from "../support/files.js";

const STILL = [[0, 0, 0, 0, 0, 0, -1]];
const RUN = "run --task cube-in-bowl --seeds 0..2 --max-steps 3 --workers 1 --concurrency 1 --retries 0";
const KEY = "pi-0123456789abcdef";

test.each([
  ["hangs", () => {}, /no answer within 2 s \(--timeout\)/],
  ["closes", (socket) => socket.close(1001, "restarting"), /closed the connection \(1001 restarting\)/],
  [
    "sends a traceback",
    (socket) => socket.send("Traceback:\n  File x\nValueError: bad"),
    /\nValueError: bad/,
  ],
  ["sends junk", (socket) => socket.send(Buffer.from([0xdc, 0xff])), /not msgpack/],
  [
    "answers in another shape",
    () => [[1, 2, 3]],
    /its shape is \[1, 3\], but the preset's ee_delta needs \[7\]/,
  ],
])("a server that %s mid-episode costs an error, which resuming retries", async (_, fault, message) => {
  let calls = 0;
  const { flags } = await fakePolicyServer((_, socket) => (++calls === 5 ? fault(socket) : STILL));
  const again = [RUN, flags, "--timeout 2 --name mine --json --out", [newFolder()]];
  const first = await tableloop(...again);
  expect(first.code).toBe(3);
  expect(first.json).toMatchObject({ episodes: 3, errors: 1, successRate: 0 });
  expect(first.json.messages).toMatchObject([
    { outcome: "error", seed: 1, message: expect.stringMatching(message) },
  ]);

  const second = await tableloop(...again);
  expect([second.code, second.json.errors, calls]).toEqual([0, 0, 11]);
  expect(linesOf(second.json.out)).toHaveLength(3);
});

test("once a server has gone down, the rest of the run does not wait for it", async () => {
  const server = await fakePolicyServer(() => server.stop());
  const { code, stdout } = await tableloop(RUN, server.flags, "--seeds 0..29");
  expect(stdout).toMatch(/9 x error: the policy server openpi:\S+ connect ECONNREFUSED/);
  expect(stdout).toMatch(/20 x error: not run, after 10 errors in a row/);
  expect(code).toBe(3);
});

test("errors that always recur do not keep a resumed run from its other episodes", async () => {
  let calls = 0;
  const { flags } = await fakePolicyServer((_, socket) => (++calls === 11 ? STILL : socket.send("broken")));
  const again = [RUN, flags, "--seeds 0..10 --max-steps 1 --name mine --out", [newFolder()]];
  await tableloop(...again);
  await tableloop(...again);
  expect(linesOf(again[3][0]).filter(({ outcome }) => outcome !== "error")).toMatchObject([{ seed: 10 }]);
});

test("NaN from a server is the policy's failure, and no error", async () => {
  const { flags } = await fakePolicyServer(() => [[Number.NaN, 0, 0, 0, 0, 0, 1]]);
  const { code, json } = await tableloop(RUN, flags, "--json");
  expect([code, json.errors]).toEqual([0, 0]);
  expect(json.messages[0].message).toMatch(/element 0 of the action is NaN/);
});

test.each(["run", "probe"])("%s guesses no preset, and lists them", async (command) => {
  const { policy } = await fakePolicyServer(() => STILL);
  expectRefusal(await tableloop(command, ["--policy", policy]), /needs --preset.*libero.*droid.*tableloop/s);
});

test("no first handshake stops the run", async () => {
  const server = await fakePolicyServer(() => STILL, { greets: false });
  expectRefusal(
    await tableloop(RUN, server.flags, "--timeout 0.5"),
    /no handshake with .* no answer within 0.5 s/,
  );
  server.stop();
  expectRefusal(await tableloop(RUN, server.flags), /no handshake with .*ECONNREFUSED/);
});

test("a wrong key stops the run, and the right one reaches no file, even if the server repeats it", async () => {
  const { flags } = await fakePolicyServer((_, socket) => socket.send(`Failed for ${KEY}`), { key: KEY });
  expectRefusal(
    await tableloopWith({ OPENPI_API_KEY: "wrong" }, RUN, flags),
    /401. Check the variable OPENPI_API_KEY/,
  );
  const out = newFolder();
  const { stdout, stderr } = await tableloopWith({ OPENPI_API_KEY: KEY }, RUN, flags, ["--out", out]);
  expect(stdout).toContain("Failed for [key]");
  expect(stdout + stderr + allText(out)).not.toContain(KEY);
});

test("a language policy gets the task's own instruction, or a planner's subgoals if something switches them", async () => {
  const texts = [];
  const { flags } = await fakePolicyServer(({ prompt }) => texts.push(prompt) && STILL);
  for (const more of [
    "--planner oracle --switching clock --clock-steps 1",
    "--planner oracle --switching none",
    [],
  ])
    await tableloop("run --task banana-and-sponge --seeds 0 --max-steps 2", flags, more);
  expect(texts).toEqual([
    "put the banana on the plate",
    "put the sponge in the blue bin",
    ...Array(4).fill("Put the banana on the plate and the sponge in the bin."),
  ]);
});
