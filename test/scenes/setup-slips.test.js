import { mkdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { presetFor } from "../../harness/bridge/layout.ts";
import { hashTask } from "../../harness/run/setup/manifest.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { resolveCamera, whyBlind } from "../../scenes/task/cameras.ts";
import { loadTasks } from "../../scenes/task/library.ts";
import { newFile, newFolder } from "../support/files.js";
import { builtIn, taskOf } from "../support/scenes.js";

const LIFT = { objects: { cube: { kind: "cube" } }, goals: [{ lift: "cube" }] };
const taskFile = (fields, folder) =>
  newFile("task.json", JSON.stringify({ id: "test", instruction: "Do it.", ...LIFT, ...fields }), folder);
const load = async (fields, folder) => (await loadTasks(undefined, [taskFile(fields, folder)]))[0];
const camera = (side) => ({ setup: { cameras: { side } } });

test("a task that names a setup file is the task that holds its keys", async () => {
  const setup = { robot: "widowx", table: { size: [0.9, 0.8] } };
  const folder = newFolder();
  mkdirSync(join(folder, "labs"));
  newFile("labs/lab.yaml", JSON.stringify(setup), folder);
  const named = await load({ setup: "labs/lab.yaml" }, folder);
  expect(named.robot.name).toBe("widowx");
  expect(hashTask(named)).toBe(hashTask(await load({ setup })));
  const objects = { cube: { kind: "cube", at: [0.3, 0.5] } };
  await expect(load({ setup: "labs/lab.yaml", objects }, folder)).rejects.toThrow("y -0.4 to 0.4");
});

test.each([
  [{ setup: "widowx" }, /task\.json:1: setup: .*widowx: no such file.*\{ robot: widowx \}/],
  [{ robot: "widowx" }, 'unknown key "robot". It goes under "setup"'],
  [{ setup: { robot: "ur5e" } }, "For another arm, write { urdf: FILE }"],
  [camera({ pos: [1, 0, 1], look_at: [0, 0, 0] }), /^[^\n]*unknown key "pos"\. Did you mean "at"\?$/],
  [camera({ at: [1, 0, 1], look_at: [0, 0, 0], width: 640 }), "Whoever reads a camera chooses"],
  [camera({ at: [0.5, 0, 1], orientation: [0, 0, 0, 1] }), "cameras.side: it looks along [0, 0, 1]"],
  [camera({ at: [0.5, -0.7, -0.4], look_at: [0.5, 0, 0] }), "below the table top"],
  [{ goals: [{ push: "cube", to: "table" }] }, /A destination is one of: .*next_to/],
  [{ objects: { go: { kind: "button" } }, goals: [{ push: "go" }] }, "use { press: go }"],
])("%j is refused with what would be right", (fields, message) =>
  expect(load(fields)).rejects.toThrow(message),
);

test("a robot's name in place of a setup file says what to write", () =>
  expect(loadTasks(undefined, ["cube-in-bowl"], "widowx")).rejects.toThrow('write "robot: widowx"'));

test("a camera that the task lacks is refused without a word of presets", () =>
  expect(() => presetFor({ cameras: ["side"] }, [builtIn("cube-in-bowl")])).toThrow(/^cameras: unknown/));

test("a camera that looks at a point of the table is never taken for blind", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const position = fc.tuple(between(-4, 4), between(-4, 4), between(0.01, 4));
  const target = fc.tuple(between(0.01, 0.99), between(-0.49, 0.49), fc.constant(0));
  fc.assert(
    fc.property(position, target, between(5, 150), (at, look_at, fov) => {
      const side = { ...resolveCamera("side", { at, look_at, fov }, ""), mount: "world" };
      expect(whyBlind(side, { x: [0, 1], y: [-0.5, 0.5] })).toBeUndefined();
    }),
    { seed: 1 },
  );
});

test("a mug is too wide to be stood up, and the refusal says so", () => {
  const task = taskOf({ objects: { mug: { kind: "mug", lying: true } }, goals: [{ stand: "mug" }] });
  expect(() => placeScene(task, 0)).toThrow('"mug" is wider than the gripper can take');
});

test("a kind with a colour in its name is not given it twice", () => {
  const kinds = { "red brick": { box: [0.04, 0.03, 0.02], mass: 0.05 } };
  const task = taskOf({ ...LIFT, kinds, objects: { cube: { kind: "red brick", color: "red" } } });
  expect(assemble(task, 0).scene.goals[0].sentence).toMatch(/ the red brick\b/);
});
