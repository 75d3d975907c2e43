// Episodes through Python servers that speak GR00T's and LADDER's protocols on pyzmq.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, launchWarm, summaryOf, tableloop } from "../support/cli.js";
import { allText, newFile, newFolder } from "../support/files.js";
import { needPython } from "../support/outside.js";

/** The cube is far to one side, so that a mirrored picture puts it out of the wrist camera's sight. */
const TASK = `
id: lift
instruction: Lift the red cube.
objects:
  cube: { kind: cube, color: red, at: [0.5, 0.2] }
goals:
  - { lift: cube }`;
const lifting = (seeds) => ["--task", newFile("lift.yaml", TASK), "--seeds", seeds, "--max-steps", "160"];

async function served(context, words) {
  const python = needPython(context, "zmq", "msgpack_numpy");
  const child = spawn(python, ["-B", packageFile("test/interop/zeromq_server.py"), ...words.split(" ")], {
    env: { OPENBLAS_NUM_THREADS: "1" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => child.kill());
  const [said] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
  expect(String(said)).toMatch(/^Serving on port/);
  return `--policy ${words === "ladder" ? "ladder" : "gr00t"}://127.0.0.1:${/\d+/.exec(said)}`;
}

test.for([
  ["ladder", "--concurrency 2", "ladder"],
  ["libero flat", "--preset libero", "libero"],
  ["droid npy", "--preset droid", "droid"],
])(
  "a policy with the conventions of %s lifts the cube in each episode",
  async ([words, flags, preset], context) => {
    const summary = await summaryOf(lifting("0,1"), await served(context, words), flags, "--workers 1");
    expect(summary).toMatchObject({ episodes: 2, successes: 2, oracleParts: [] });
    expect(JSON.parse(readFileSync(join(summary.out, "manifest.json"))).settings.preset).toBe(preset);
  },
);

test("under the Panda's own flange, LADDER's policy misses the cube", async (context) => {
  const preset = newFile(
    "flange.yaml",
    "extends: ladder\ntool: { offset: [0, 0, -0.1034], degrees: [0, 0, 45] }",
  );
  expect(await summaryOf(lifting("0"), await served(context, "ladder"), ["--preset", preset])).toMatchObject({
    successes: 0,
    errors: 0,
  });
});

test("GR00T's token comes from its variable, and is stored nowhere", async (context) => {
  const [flags, out] = [await served(context, "libero npy token"), newFolder()];
  const run = (token) =>
    launchWarm(["run --task cube-in-bowl --seeds 0 --max-steps 2 --preset libero", flags, ["--out", out]], {
      GR00T_API_TOKEN: token,
    }).ended;
  expectRefusal(await run(""), /Invalid API token. Set the variable GR00T_API_TOKEN/);
  expectRefusal(await run("wrong"), /Check the variable GR00T_API_TOKEN/);
  const { code, stdout, stderr } = await run("let-me-in-4711");
  expect(code).toBe(0);
  expect(stdout + stderr + allText(out)).not.toContain("let-me-in");
});

test("probe sets a LADDER pose's position beside the hand's, and finds its episodes separate", async (context) => {
  const { stdout } = await tableloop("probe", await served(context, "ladder"));
  const [, flange, pads] = /^z \(m\) +(\S+) to \S+ +(\S+) to/m.exec(stdout);
  expect(flange - pads).toBeCloseTo(0.168, 3);
  expect(stdout).toMatch(/^gripper \(1 closes\) +1.0000 to 1.0000 +-1.0000 to -1.0000$/m);
  expect(stdout).toContain("No episode affected another");
});

test("probe finds that a GR00T server has one state for all its episodes", async (context) => {
  const { json } = await tableloop("probe --json --preset libero", await served(context, "libero"));
  expect(json.output.shape).toEqual([16, 7]);
  expect(json.sharing.verdict).toBe("shared");
});
