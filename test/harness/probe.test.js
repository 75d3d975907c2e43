import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { probe } from "../../harness/index.ts";
import { packageFile } from "../../sim/package-file.ts";
import { sharp } from "../../sim/png.ts";
import { tableloop, tableloopWith } from "../support/cli.js";
import { fakePolicyServer } from "../support/fakes.js";
import { newFile, newFolder } from "../support/files.js";

const kindsOf = ({ json }) => json.warnings.map(({ kind }) => kind);

/** The example policy, made to depend a little on the picture, with its action `a` then changed by `change`. */
const changed = (change, space = "ee_delta") => [
  "--policy",
  newFile(
    "policy.mjs",
    `import example from "${pathToFileURL(packageFile("examples/policy.mjs"))}";
    export const actionSpace = "${space}";
    export default () => ({ async act(seen) {
      const a = example().act(seen);
      a[5] += (await seen.image("wrist", 8)).data[0] / 1e5;
      const position = seen.robot.hand.position;
      return ${change};
    } });`,
  ),
];

test("the shipped policy gets no warning, and heeds the marks but not the text", async () => {
  const { code, json } = await tableloop("probe --json");
  expect([code, json.warnings]).toEqual([0, []]);
  expect(json.inputs[0]).toMatchObject({ key: "main", dtype: "uint8", shape: [128, 128, 3] });
  expect(json.output).toMatchObject({ shape: [4, 7], effects: { repeat: 0, text: 0 } });
  expect(json.output.effects.marks).toBeGreaterThan(0);
  expect(json.images).toHaveLength(6);
});

test.each([
  ["nothing", [], "a"],
  ["an inverted gripper", ["inverted-gripper"], "a.with(6, -a[6])"],
  ["a gripper from 0 to 1", ["constant-gripper"], "a.with(6, (a[6] + 1) / 2)"],
  ["actions from -1 to 1", ["scale"], "a.map((value) => 50 * value)"],
  ["a mirrored motion", ["reversed-axis"], "a.with(1, -a[1])"],
  ["tiny actions", ["scale"], "a.map((value) => value / 75)"],
  ["absolute actions", ["absolute-as-delta"], "a.map((value, i) => value + (position[i] ?? 0))"],
  ["deltas as poses", ["delta-as-absolute"], "[...a.slice(0, 3), 1, a[5], 0, 0, a[6]]", "ee_pose"],
  ["nothing in poses", [], "[...position.map((value, i) => value + a[i]), 1, a[5], 0, 0, a[6]]", "ee_pose"],
  ["a blind policy", ["ignores-image"], "a.with(5, 0)"],
  ["a policy that ignores the prompt", ["ignores-prompt"], "[0.01, 0, 0, 0, 0, a[5], seen.robot.gripper]"],
])("probe finds %s", async (_, kinds, change, space) => {
  expect(kindsOf(await tableloop("probe --json", changed(change, space)))).toEqual(kinds);
});

test("a server's saved images are the bytes that it got, and its noise is not taken for attention", async () => {
  const got = [];
  let state = 1;
  const noise = () => {
    state = (state * 48271) % 2147483647;
    return (2 * state) / 2147483647 - 1;
  };
  const { flags } = await fakePolicyServer((observation) => {
    got.push(observation);
    return Array.from({ length: 10 }, () => Array.from({ length: 7 }, () => 5 * noise()));
  });
  const result = await tableloop("probe --json", flags, ["--out", newFolder()]);
  expect(kindsOf(result)).toEqual(["scale", "ignores-image", "ignores-prompt"]);
  const { images, inputs } = result.json;
  expect(inputs.map(({ key }) => key)).toEqual(Object.keys(got[0]));
  expect((await sharp(images[0]).raw().toBuffer()).equals(got[0]["observation/image"].data)).toBe(true);
});

test("if the server fails, probe exits 1 and still shows what was sent", async () => {
  const { flags } = await fakePolicyServer((_, socket) => socket.send("KeyError: 'observation/top'"), {
    preset: "droid",
  });
  const { code, stdout } = await tableloopWith({}, "probe", flags);
  expect(stdout).toMatch(
    /observation\/joint_position +float32 \[7\].*failed: .*KeyError: 'observation\/top'/s,
  );
  expect(code).toBe(1);
});

test.each([
  [undefined, "Put the banana on the plate and the sponge in the bin."],
  ["oracle", "put the banana on the plate"],
])("with the planner %s, a policy without marks is sent the text that a run sends", async (planner, text) => {
  const policy = newFile(
    "policy.mjs",
    `export const marks = false;
    export default () => ({ act(seen) { throw new Error(seen.directive?.subgoal.sentence ?? seen.instruction); } });`,
  );
  const { fault } = await probe({ policy, planner, task: "banana-and-sponge", out: newFolder() });
  expect(fault).toContain(text);
});
