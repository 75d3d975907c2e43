import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { beforeAll, expect, test, vi } from "vitest";
import { carriesOf } from "../../results/events.ts";
import { readRecord } from "../../results/store/records.ts";
import { observe } from "../../scenes/observation.ts";
import { handledBody } from "../../scenes/scene.ts";
import { packageFile } from "../../sim/package-file.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { heldOutAccuracy, robotFeatures } from "../support/boosted-trees.js";
import { expectRefusal, launch, linesOf, summaryOf, tableloop, tableloopWith } from "../support/cli.js";
import { exported, jsonLines, rowsOf } from "../support/datasets.js";
import { newFile, newFolder } from "../support/files.js";
import { needChromium } from "../support/outside.js";

const SMALL = "--image-size 32";
let [sloppy, drawer, eggs, all, rows] = [];

const scripted = async (flags) => (await summaryOf("--policy scripted --workers 1", flags)).out;

beforeAll(async () => {
  const tasks = "--task sort-three --task two-cubes-on-tray --task banana-and-sponge";
  sloppy = await scripted(`${tasks} --grounding sloppy --perturb disturbance --seeds 0`);
  drawer = await scripted("--task egg-in-drawer --task cube-there-and-back --seeds 0");
  eggs = await scripted("--task egg-in-drawer --seeds 1..4");
  all = await exported("subtask-states", [sloppy, drawer], "--tags all --image-size 224");
  rows = await rowsOf(all.out);
});

const records = new Map();
function recordOf({ source, scene: task, seed, perturbation }) {
  const run = linesOf(drawer).some((line) => line.task === task) ? drawer : sloppy;
  if (!records.has(source)) records.set(source, readRecord(run, { task, seed: Number(seed), perturbation }));
  return records.get(source);
}

const tagged = (tag) => {
  const found = rows.filter(({ tags }) => tags.includes(tag));
  expect(found.length, tag).toBeGreaterThan(0);
  return found;
};

const bytesOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => /\.(parquet|json|md)$/.test(name))
      .map((name) => [name, readFileSync(join(folder, name)).toString("base64")]),
  );

test("every label is the record's own, no goal changes within 8 steps, and identical lines agree", () => {
  for (const row of rows) {
    const { steps } = recordOf(row);
    for (const { verdicts } of steps.slice(row.step - 8, row.step + 8))
      expect(verdicts.map(({ achieved }) => achieved)).toEqual(row.achieved);
    expect(row.reasons).toEqual(steps[row.step].verdicts.map(({ reason }) => reason));
    expect(row.label).toBe(row.achieved[row.query_idx]);
    expect(row.query_idx).toBe(row.subtasks.indexOf(row.subtasks[row.query_idx]));
    expect(row.label).toBe(row.achieved[row.subtasks.lastIndexOf(row.subtasks[row.query_idx])]);
    expect(row.tags.includes("held")).toBe(steps[row.step].robot.grasping);
  }
  expect(new Set(rows.map(({ id }) => id)).size).toBe(all.rows);
});

test.each([
  ["fresh", -8, true],
  ["in_progress", 24, true],
  ["regressed", -8, false],
])("a %s frame is %i steps from where its goal turns %s", (tag, offset, turnsTo) => {
  for (const row of tagged(tag)) {
    const last = row.subtasks.lastIndexOf(row.subtasks[row.query_idx]);
    // Of identical lines, the last to be achieved makes them all true, and the first ends their being all false.
    const goal = tag === "fresh" ? last : row.query_idx;
    const at = (step) => recordOf(row).steps[row.step + step].verdicts[goal].achieved;
    expect([at(offset - 1), at(offset)]).toEqual([!turnsTo, turnsTo]);
    expect(row.label).toBe(tag === "fresh");
  }
});

test("cold and terminal frames are 8 steps from the ends", () => {
  for (const { step, label } of tagged("cold")) expect([step, label]).toEqual([8, false]);
  for (const { step, num_steps, label, achieved } of tagged("terminal"))
    expect([step, label]).toEqual([num_steps - 8, !achieved.includes(false)]);
});

test("the hard cases show what they are named for, are not done, and come only on request", async () => {
  const look = (row) => {
    const { scene, steps } = recordOf(row);
    const goal = scene.goals[row.query_idx];
    const at = (object) => steps[row.step].bodies[handledBody(scene.objects[object])].position;
    const over = (a, b) => Math.hypot(at(a)[0] - at(b)[0], at(a)[1] - at(b)[1]) < 0.13;
    expect(row.label).toBe(false);
    return { objects: [...scene.objects.keys()], scene, goal, at, over };
  };
  for (const row of tagged("hovering")) {
    const { goal, at, over } = look(row);
    expect(row.tags).toContain("held");
    expect(goal.objects.some((object) => over(object, goal.destination) && at(object)[2] > 0.03)).toBe(true);
  }
  for (const row of tagged("wrong_object")) {
    const { objects, goal, over } = look(row);
    const others = objects.filter((object) => object !== goal.destination && !goal.objects.includes(object));
    expect(others.some((object) => over(object, goal.destination))).toBe(true);
  }
  for (const row of tagged("wrong_container")) {
    const { objects, scene, goal, over } = look(row);
    const others = objects.filter(
      (i) => i !== goal.destination && (scene.objects[i].inside || scene.objects[i].surface),
    );
    expect(others.some((other) => goal.objects.some((object) => over(object, other)))).toBe(true);
  }
  const { tags } = await exported("subtask-states", [sloppy], SMALL);
  expect(Object.keys(tags).sort().join(" ")).toBe(
    "cold fresh held in_progress kept pending regressed terminal",
  );
});

test("by default the step and the robot's state do not give the label away, as they do with LADDER's tags", async () => {
  const accuracy = async (flags) => {
    const own = await rowsOf(
      (await exported("subtask-states", [sloppy, drawer], "--image-size 8", flags)).out,
    );
    expect(own.length).toBeGreaterThan(40);
    return heldOutAccuracy(
      own.map((row) => ({
        group: row.scene,
        label: row.label,
        features: robotFeatures(row.step, recordOf(row).steps[row.step].robot),
      })),
    );
  };
  expect(await accuracy([])).toBeLessThan(0.6);
  expect(await accuracy("--tags ladder")).toBeGreaterThan(0.7);
  expect(new Set(tagged("held").map(({ label }) => label)).size).toBe(2);
});

test("runs in which the robot's state gives every label away are refused, with the remedies", async () => {
  const out = await scripted("--task cube-in-bowl --seeds 0");
  expectRefusal(
    await tableloop("export subtask-states", [out], "--workers 1 --out", [newFolder()]),
    /sloppy.*--tags ladder/,
  );
});

test("--vary draws other pictures, and the boxes and marks follow the camera", async () => {
  const drawn = async (flags) =>
    rowsOf((await exported("subtask-states", [sloppy], "--tags cold --image-size 224", flags)).out);
  const [plain, varied] = [await drawn([]), await drawn("--vary scenery,camera,light")];
  const row = varied.find(({ scene }) => scene === "two-cubes-on-tray");
  const before = plain.find(({ id }) => id === row.id);
  expect(row.achieved).toEqual(before.achieved);
  expect(row.object_box).not.toEqual(before.object_box);
  const [left, top] = row.mark_point.map(Math.floor);
  const [red, , blue] = await sharp(row.image_main.bytes)
    .extract({ left, top, width: 1, height: 1 })
    .raw()
    .toBuffer();
  expect(blue).toBeGreaterThan(2 * red);
  expect(Buffer.compare(row.image_wrist.bytes, before.image_wrist.bytes)).not.toBe(0);
  const marked = await tableloop("export lerobot", [drawer], "--vary camera --prompt-image --out", [
    newFolder(),
  ]);
  expectRefusal(marked, /marks were made for the recorded camera/);
});

test("a mistake that a stuck policy repeats gives one row", async () => {
  const out = await scripted("--task swap-on-books --grounding sloppy --seeds 10013");
  expect(carriesOf(readRecord(out, linesOf(out)[0])).length).toBeGreaterThan(15);
  const mistakes = await rowsOf((await exported("subtask-states", [out], "--tags wrong_object", SMALL)).out);
  // Each of the two books has one object that is wrong for it.
  expect(mistakes.map(({ query_idx }) => query_idx)).toEqual([0, 1]);
});

test("pictures are the cameras' own with no marks, and the boxes and marks lie on the object", async () => {
  const { out } = await exported("subtask-states", [sloppy], "--tags cold --image-size 224");
  const starts = (await rowsOf(out)).filter(({ scene }) => scene === "two-cubes-on-tray");
  expect(starts).not.toHaveLength(0);
  for (const row of starts) {
    const { scene, steps } = recordOf(row);
    const seen = observe(scene, row.step, steps[row.step], new Rasteriser(scene.world));
    for (const camera of ["main", "wrist"]) {
      const pixels = await sharp(row[`image_${camera}`].bytes).raw().toBuffer();
      expect(pixels.equals((await seen.image(camera, 224)).data)).toBe(true);
    }
    const [left, top, right, bottom] = row.object_box;
    const middle = { left: (left + right) >> 1, top: (top + bottom) >> 1, width: 1, height: 1 };
    const [red, , blue] = await sharp(row.image_main.bytes).extract(middle).raw().toBuffer();
    expect(row.subtasks[0]).toMatch(/blue cube/);
    expect(blue).toBeGreaterThan(2 * red);
    const [x, y] = row.mark_point;
    expect(row.boxes.some((box) => x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3])).toBe(true);
  }
});

test("every row's box marks the true destination, also after a mistake and before its subgoal's turn", () => {
  const placing = rows.filter(({ destination_box }) => destination_box);
  expect(placing).toEqual(expect.arrayContaining(tagged("wrong_container")));
  for (const { id, mark_box: mark, destination_box: box } of placing)
    for (const axis of [0, 1]) {
      const middle = (mark[axis] + mark[axis + 2]) / 2;
      expect(middle > box[axis] && middle < box[axis + 2], id).toBe(true);
    }
});

test("runs that differ only in their instruction both count, and an unfinished one is named", async () => {
  const policy = newFile("still.mjs", "export default () => ({ act: () => [0, 0, 0, 0, 0, 0, 0] });");
  const flags = [
    "--task waste-basic --seeds 0..1 --max-steps 1 --workers 1 --policy",
    [policy],
    "--instruction",
  ];
  const runs = [(await summaryOf(...flags, "explicit")).out, (await summaryOf(...flags, "implicit")).out];
  const plans = await rowsOf((await exported("decomposition", runs, SMALL)).out, "decomposition");
  expect(["id", "instruction"].map((key) => new Set(plans.map((row) => row[key])).size)).toEqual([4, 2]);
  newFile("episodes.jsonl", jsonLines(linesOf(runs[0]).slice(1)), runs[0]);
  const { stderr } = await tableloopWith({}, "export decomposition", runs, SMALL, "--workers 1 --out", [
    newFolder(),
  ]);
  expect(stderr).toMatch(/only 1 of its 2 episodes/);
});

test("runs that other goal rules labelled do not go into one dataset", async () => {
  const runs = ["test/fixtures/run-v1", "test/baseline"].map(packageFile);
  expectRefusal(await tableloop("export subtask-states", runs, "--out", [newFolder()]), /other goal rules/);
});

test("an egg in a closed drawer is left out and counted, unless hidden frames are kept", async () => {
  const shutIn = (row) => row.achieved[2] && row.subtasks[row.query_idx].includes("egg");
  const flags = ["subtask-states", [eggs], SMALL, "--tags terminal,fresh"];
  const [plain, kept] = [await exported(...flags), await exported(...flags, "--keep-hidden")];
  const hidden = (await rowsOf(kept.out)).filter(shutIn);
  expect(hidden.length).toBeGreaterThan(0);
  for (const row of hidden)
    expect([row.label, row.visible[1], row.object_visibility]).toEqual([true, false, 0]);
  expect((await rowsOf(plain.out)).filter(shutIn)).toEqual([]);
  expect(plain.leftOut.hidden).toBeGreaterThanOrEqual(hidden.length);
  expect((await rowsOf(plain.out)).filter(({ query_idx }) => query_idx === 2)).toHaveLength(4);
  expect(plain.rows + plain.leftOut.hidden + plain.leftOut.unclear).toBe(kept.rows);
});

test("the same runs give the same bytes, whatever their order, their folders and the workers", async () => {
  const copy = newFolder();
  cpSync(sloppy, copy, { recursive: true });
  const a = await exported("subtask-states", [sloppy, drawer], SMALL, "--frames 20 --workers 1");
  const b = await exported("subtask-states", [drawer, copy, sloppy], SMALL, "--frames 20 --workers 2");
  expect(a).toMatchObject({ rows: 20, labels: { done: 10, notDone: 10 } });
  expect(Object.keys(bytesOf(a.out))).toHaveLength(3);
  expect(bytesOf(b.out)).toEqual(bytesOf(a.out));
});

test("both configs share a folder, their splits never share a task, and nothing is replaced", async () => {
  const out = newFolder();
  const flags = [`${SMALL} --test-share 0.5 --out`, [out]];
  await exported("decomposition", [sloppy, drawer, eggs], ...flags);
  expectRefusal(
    await tableloop("export subtask-states", [drawer], "--out", [out]),
    /made with --test-share 0.5/,
  );
  await exported("subtask-states", [sloppy, drawer, eggs], ...flags);
  const tasksIn = async (split) => {
    const both = [
      ...(await rowsOf(out, "decomposition", split)),
      ...(await rowsOf(out, "subtask_states", split)),
    ];
    return [...new Set(both.map(({ scene }) => scene))];
  };
  const [train, held] = [await tasksIn("train"), await tasksIn("test")];
  expect(train.length * held.length).toBeGreaterThan(0);
  expect(train.length + held.length).toBe(5);
  const plans = await rowsOf(out, "decomposition");
  expect(plans).toHaveLength(3 + 2 + 4);
  expect(plans.filter(({ revisits }) => revisits)).toMatchObject([
    { scene: "cube-there-and-back", ordered: true },
  ]);
  expect(readFileSync(join(out, "README.md"), "utf8")).toMatch(/## subtask_states[\s\S]*## decomposition/);

  const before = bytesOf(out);
  expectRefusal(await tableloop("export decomposition", [drawer], ...flags), /is there already/);
  expectRefusal(await tableloop("export lerobot", [drawer], "--out", [out]), /not empty/);
  expect(bytesOf(out)).toEqual(before);

  rmSync(join(out, "decomposition"), { recursive: true });
  appendFileSync(join(out, "README.md"), "My licence\n");
  expectRefusal(await tableloop("export decomposition", [drawer], ...flags), /README.md has been edited/);
});

test.each(["subtask-states", "lerobot"])(
  "a killed export of %s leaves nothing that opens, and can be run again",
  async (kind) => {
    const out = newFolder();
    const child = launch(["export", kind, [sloppy], "--image-size 1024 --workers 1 --out", [out]]);
    await vi.waitFor(() => expect(readdirSync(out)).toHaveLength(1), { timeout: 60_000 });
    child.kill("SIGKILL");
    await once(child, "close");
    expect(readdirSync(out).filter((name) => !name.startsWith("."))).toEqual([]);
    expectRefusal(await tableloop("sheet", [out]), /has no files like/);
    await exported(kind, [drawer], SMALL, "--out", [out]);
    expect(readdirSync(out).filter((name) => name.startsWith("."))).toEqual([]);
  },
);

test("Chromium draws the same rows with other pixels", async (context) => {
  needChromium(context);
  const drawnBy = async (renderer) =>
    rowsOf(
      (await exported("subtask-states", [drawer], "--frames 1 --image-size 300 --renderer", renderer)).out,
    );
  const [[plain], [fine]] = [await drawnBy("raster"), await drawnBy("chromium")];
  expect({ ...fine, image_main: 0, image_wrist: 0 }).toEqual({ ...plain, image_main: 0, image_wrist: 0 });
  expect(await sharp(fine.image_main.bytes).metadata()).toMatchObject({ width: 300, height: 300 });
  expect(Buffer.compare(fine.image_main.bytes, plain.image_main.bytes)).not.toBe(0);
});

test("a sheet has twelve frames to a picture", async () => {
  const { frames, pictures } = (
    await tableloopWith({}, "sheet --frames 13 --json --out", [newFolder(), all.out])
  ).json;
  const sizes = await Promise.all(pictures.map((path) => sharp(path).metadata()));
  expect([frames, sizes.length]).toEqual([13, 2]);
  expect([sizes[0].width / sizes[1].width, sizes[0].height / sizes[1].height].map(Math.round)).toEqual([
    3, 4,
  ]);
});

test("bad input is refused, and writes nothing", async () => {
  const out = join(newFolder(), "dataset");
  const refusal = (kind, runs, ...flags) =>
    tableloop("export", kind, runs, "--workers 1 --out", [out], ...flags);
  expectRefusal(await refusal("subtask-states", [drawer], "--tags frsh"), /Did you mean "fresh"/);
  expectRefusal(await refusal("subtask-states", [drawer], "--tags regressed"), /no frame of these runs/);
  expectRefusal(await refusal("decomposition", [drawer], "--test-share 0.001"), /leaves no task/);
  expectRefusal(await refusal("decomposition", [newFolder()]), /manifest/);
  expect(existsSync(out)).toBe(false);
  const taken = newFolder();
  newFile("README.md", "Mine", taken);
  expectRefusal(await tableloop("export decomposition", [drawer], "--out", [taken]), /not empty/);
});
