// Episodes through the published Python packages.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { readRecord } from "../../results/store/records.ts";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, linesOf, summaryOf, tableloop } from "../support/cli.js";
import { newFile } from "../support/files.js";
import { needPython } from "../support/outside.js";

const PRESET = ["--preset", packageFile("examples/preset.yaml")];
const SHORT = "--task cube-in-bowl --seeds 0 --max-steps 10";

async function served(context, protocol, policy) {
  const python = needPython(context, "openpi_client", "vla_eval", "onnxruntime");
  const script = packageFile(`test/interop/${protocol.replace("-", "_")}_server.py`);
  const child = spawn(python, ["-B", script, policy], { stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => child.kill());
  const [said] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
  expect(String(said)).toMatch(/^Serving on port/);
  return `--policy ${protocol}://127.0.0.1:${/\d+/.exec(said)}`;
}

const stepsOf = ({ out }) => readRecord(out, linesOf(out)[0]).steps;

let inProcess;

test.for(["openpi", "vla-eval"])(
  "the shipped model does as well behind %s as in process",
  async (protocol, context) => {
    const episodes = "--suite smoke --seeds 100,101";
    const remote = await summaryOf(episodes, await served(context, protocol, "shipped"), PRESET);
    inProcess ??= await summaryOf(episodes);
    expect(remote).toMatchObject({
      episodes: 12,
      errors: 0,
      oracleParts: [],
    });
    expect(remote.successes).toBeGreaterThanOrEqual(10);
    expect(Math.abs(remote.successes - inProcess.successes)).toBeLessThanOrEqual(1);
  },
);

test.for(["openpi", "vla-eval"])(
  "a LIBERO server behind %s gets its keys, and moves the hand",
  async (protocol, context) => {
    const steps = stepsOf(
      await summaryOf(SHORT, await served(context, protocol, "libero"), "--preset libero"),
    );
    expect(steps).toHaveLength(11);
    expect(steps[10].robot.hand.position[0] - steps[0].robot.hand.position[0]).toBeCloseTo(0.06, 1);
    expect(steps[10].robot.opening).toBeLessThan(0.01);
    expect(steps[0].directive).toBeUndefined();
  },
);

test("a DROID server gets its keys at 15 Hz, and 0.1 turns a joint by 0.01 rad a step", async (context) => {
  const steps = stepsOf(await summaryOf(SHORT, await served(context, "openpi", "droid"), "--preset droid"));
  expect(steps[10].robot.joints[0] - steps[5].robot.joints[0]).toBeCloseTo(0.05, 2);
  expect(steps[10].robot.opening).toBeGreaterThan(0.07);
});

test("a DROID server behind vla-eval puts the joints at its float16 angles, and shuts the gripper at 255", async (context) => {
  const steps = stepsOf(await summaryOf(SHORT, await served(context, "vla-eval", "droid"), "--preset droid"));
  expect(steps[10].robot.joints).toEqual(
    [0.25, -0.25, 0, -2.5, 0, 2.25, 0.75].map((angle) => expect.closeTo(angle, 2)),
  );
  expect(steps[10].robot.opening).toBeLessThan(0.01);
});

test("tableloop.serve serves a function, and probe finds what the function lacks", async (context) => {
  const { json } = await tableloop("probe --json", await served(context, "openpi", "sinking"), PRESET);
  expect(json.warnings.map(({ kind }) => kind)).toEqual([
    "constant-gripper",
    "ignores-image",
    "ignores-prompt",
  ]);
  expect(json.sharing.verdict).toBe("separate");
});

test("tableloop.serve makes a policy for each episode, and probe finds a queue that they share", async (context) => {
  const { json } = await tableloop("probe --json", await served(context, "openpi", "queueing"), PRESET);
  expect(json.sharing.verdict).toBe("shared");
});

test("a preset that contradicts what a vla-eval server declares is refused", async (context) => {
  const preset = newFile("flipped.yaml", "extends: libero\ngripper: { open: 1, closed: -1 }");
  expectRefusal(
    await tableloop("run", SHORT, await served(context, "vla-eval", "libero"), ["--preset", preset]),
    /its gripper is binary_close_positive, but the preset has open: 1, closed: -1/,
  );
});

test.for([
  ["openpi", /Traceback.*KeyError: 'a key that is not sent'/s],
  ["vla-eval", /CUDA out of memory/],
])("an exception behind %s is an error, in the server's own words", async ([protocol, words], context) => {
  const { code, stdout } = await tableloop(
    "run",
    SHORT,
    await served(context, protocol, "broken"),
    "--preset libero",
  );
  expect(stdout).toMatch(words);
  expect(code).toBe(3);
});
