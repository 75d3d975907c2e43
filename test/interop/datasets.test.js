// Datasets to and from the published Python packages.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import sharp from "sharp";
import { expect, test } from "vitest";
import { withDirective } from "../../policies/agent.ts";
import { readRecord } from "../../results/store/records.ts";
import { observe } from "../../scenes/observation.ts";
import { packageFile } from "../../sim/package-file.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { expectRefusal, linesOf, summaryOf, tableloop } from "../support/cli.js";
import { exported, rowsOf, solvedRun } from "../support/datasets.js";
import { newFile, newFolder } from "../support/files.js";
import { needDatasetsPython } from "../support/outside.js";

const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");

async function printed(python, script, ...folders) {
  const env = { ...process.env, HF_HOME: newFolder(), HF_HUB_OFFLINE: "1" };
  const args = ["-B", packageFile(`test/interop/${script}.py`), ...folders];
  return (await promisify(execFile)(python, args, { env, maxBuffer: 1e8 })).stdout;
}

test("datasets.load_dataset opens both configs and both splits, with decoded images", async (context) => {
  const python = needDatasetsPython(context);
  const run = await solvedRun();
  const { out } = await exported("subtask-states", [run.out], "--image-size 48 --test-share 0.5");
  await exported("decomposition", [run.out], "--image-size 48 --test-share 0.5 --out", [out]);
  const found = JSON.parse(await printed(python, "load_datasets", out));
  expect(Object.keys(found)).toHaveLength(4);
  for (const [name, rows] of Object.entries(found)) {
    const written = await rowsOf(out, ...name.split("/"));
    expect(rows).toHaveLength(written.length);
    for (const [i, { image_main, image_wrist, seed, boxes, ...rest }] of written.entries()) {
      const [main, wrist] = await Promise.all(
        [image_main, image_wrist].map(({ bytes }) => sharp(bytes).raw().toBuffer()),
      );
      expect(rows[i]).toMatchObject({
        // hyparquet gives a missing list as undefined.
        ...Object.fromEntries(Object.entries(rest).map(([column, value]) => [column, value ?? null])),
        boxes,
        seed: 0,
        image_main: hashOf(main),
        image_wrist: hashOf(wrist),
      });
    }
  }
  const [first] = Object.values(found)
    .flat()
    .filter(({ scene }) => scene === "two-cubes-on-tray");
  expect(first).toMatchObject({
    subtasks: Array(2).fill("put a blue cube on the tray"),
    n_goals: 2,
    ordered: false,
  });
});

test("datasets.load_dataset opens plans, questions and chat examples, with lists of records and of images", async (context) => {
  const python = needDatasetsPython(context);
  const run = await summaryOf("--policy scripted --seeds 0 --task egg-in-drawer");
  const out = newFolder();
  for (const kind of ["grounded-plans", "grounded-plans --chat", "causal --frames 1"])
    await exported(kind, [run.out], "--image-size 32 --out", [out]);
  const found = JSON.parse(await printed(python, "load_datasets", out));
  const pixels = async ({ bytes }) => hashOf(await sharp(bytes).raw().toBuffer());
  for (const config of ["grounded_plans", "grounded_plans_chat", "causal"]) {
    const [{ image_main, images, seed: _, ...row }] = await rowsOf(out, config);
    expect(found[`${config}/train`][0]).toMatchObject({
      ...JSON.parse(JSON.stringify(row)),
      ...(images
        ? { images: await Promise.all(images.map(pixels)) }
        : { image_main: await pixels(image_main) }),
    });
  }
  expect(found["grounded_plans/train"][0].actions.map(({ verb }) => verb)).toEqual([
    "open",
    "grasp",
    "place",
    "close",
  ]);
});

test("LeRobot's loader returns each successful episode's text, actions, states and images", async (context) => {
  const python = needDatasetsPython(context);
  const run = await summaryOf(
    "--task cube-in-bowl --task banana-and-sponge --task sort-three --policy scripted --seeds 0 --max-steps 190 --workers 1",
  );
  const lines = linesOf(run.out)
    .filter(({ outcome }) => outcome === "success")
    .sort((a, b) => a.task.localeCompare(b.task));
  expect(lines).toHaveLength(2);
  const { out } = await exported(
    "lerobot",
    [run.out],
    "--image-size 32 --successes --prompt-image --lossless",
  );
  const stepwise = await exported("lerobot", [run.out], "--image-size 8 --text subgoal");
  const [{ fps, frames, last, action }, { frames: all }] = JSON.parse(
    await printed(python, "load_lerobot", out, stepwise.out),
  );
  expect([fps, frames.length]).toEqual([20, lines[0].steps + lines[1].steps]);

  for (const frame of frames) {
    const line = lines[frame.episode_index];
    line.record ??= readRecord(run.out, line);
    const { scene, steps } = line.record;
    const { robot, directive, verdicts, action } = steps[frame.frame_index];
    expect(frame).toMatchObject({
      task: scene.instruction,
      subgoal: directive.subgoal.sentence,
      subgoal_states: [0, 1].map((i) => Number(verdicts[i]?.achieved ?? -1)),
      action: action.map((value) => Math.fround(value)),
      timestamp: Math.fround(frame.frame_index / 20),
    });
    expect(frame["observation.state"].slice(0, 3)).toEqual(robot.hand.position.map(Math.fround));
    if (frame.index % 20 !== 0) continue;
    const seen = withDirective(
      observe(scene, 0, steps[frame.frame_index], new Rasteriser(scene.world)),
      directive,
    );
    expect(frame).toMatchObject({
      "observation.images.main": hashOf((await seen.image("main", 32)).data),
      "observation.images.wrist": hashOf((await seen.image("wrist", 32)).data),
      "observation.images.prompt": hashOf((await seen.prompt(32)).data),
    });
  }
  const chunk = frames.slice(lines[0].steps, lines[0].steps + 2).map((frame) => frame.action);
  expect(last).toEqual({ length: lines[1].steps, chunk });
  const lifts = frames.map((frame) => frame.action[2]);
  expect(action.mean[2]).toBeCloseTo(lifts.reduce((a, b) => a + b) / lifts.length, 7);
  expect(action.max[2]).toBeCloseTo(Math.max(...lifts), 7);

  expect(all.map(({ task }) => task)).toEqual(all.map(({ subgoal }) => subgoal));
  expect(all.at(-1).episode_index).toBe(2);
});

test("a folder that datasets wrote in LADDER's layout is scored, and one that lacks a column is refused", async (context) => {
  const root = newFolder();
  await printed(needDatasetsPython(context), "write_ladder", root);
  const module = newFile(
    "parts.mjs",
    `export default () => ({
      async count({ observation, subgoal }) {
        const { data } = await observation.image("main", 3);
        return subgoal.sentence.includes("mug") && data[12] > 200;
      },
      plan: () => [["spoon", "bin"], ["mug", "shelf"]].map(([object, destination]) => (
        { verb: "put", object, destination, sentence: "put the " + object + " in the " + destination })),
    });`,
  );
  const scoring = (kind, folder, part) => tableloop("score --json", kind, [join(root, folder), part, module]);
  for (const [kind, part, rate] of [
    ["verification", "--verifier", "accuracy"],
    ["state-tracking", "--verifier", "frames"],
    ["decomposition", "--planner", "exact"],
    ["next-subgoal", "--planner", "valid"],
  ])
    expect((await scoring(kind, "whole", part)).json.rates[rate], kind).toMatchObject({
      hits: 12,
      count: 12,
    });
  expect((await tableloop("sheet --json", [join(root, "whole")])).json.frames).toBe(12);

  expectRefusal(await scoring("state-tracking", "lacking", "--verifier"), /lacks a needed column: achieved/);
  expect((await scoring("verification", "lacking", "--verifier")).code).toBe(0);
  rmSync(join(root, "whole/decomposition/train-00001-of-00002.parquet"));
  expectRefusal(await scoring("decomposition", "whole", "--planner"), /has 1 files .* their names say 2/);
});
