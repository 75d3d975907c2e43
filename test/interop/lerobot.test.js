// One tiny ACT through lerobot-train, lerobot-eval and `run --policy lerobot:PATH`. Each start of PyTorch costs 9 s.
import { execFile } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { readRecord } from "../../results/store/records.ts";
import { packageFile } from "../../sim/package-file.ts";
import { endOf, expectRefusal, launch, launchWarm, linesOf, summaryOf } from "../support/cli.js";
import { exported } from "../support/datasets.js";
import { newFile, newFolder } from "../support/files.js";
import { WAIT } from "../support/moods.js";
import { needDatasetsPython, needPython } from "../support/outside.js";

const execute = promisify(execFile);
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

const drawerTasks = (...instructions) =>
  newFile(
    "tasks.json",
    JSON.stringify(
      instructions.map((word) => ({
        id: word.toLowerCase(),
        instruction: `${word}.`,
        objects: { cabinet: { kind: "drawer", open: true } },
        goals: [{ close: "cabinet" }],
      })),
    ),
  );

async function trainAndEvaluate(context) {
  const [python, builder] = [needDatasetsPython(context), needPython(context, "hatchling")];
  const [site, out] = [newFolder(), newFolder()];
  const offline = "--no-deps --no-build-isolation --no-index --ignore-requires-python --target".split(" ");
  await execute(builder, [
    "-m",
    "pip",
    "install",
    ...offline,
    site,
    packageFile("harness/python/lerobot_env_tableloop"),
  ]);
  const env = {
    PYTHONPATH: [site, packageFile("harness/python")].join(delimiter),
    TABLELOOP_PYTHON: python,
    HF_HOME: newFolder(),
    HF_HUB_OFFLINE: "1",
    OMP_NUM_THREADS: "1",
  };
  const demonstration = await summaryOf("--policy scripted --task cube-in-bowl --seeds 2000");
  const dataset = await exported("lerobot", [demonstration.out], "--image-size 32");
  const script = packageFile("test/interop/lerobot_commands.py");
  await execute(python, [script, dataset.out, drawerTasks("Shut", "Push"), out], {
    env: { ...process.env, ...env },
    maxBuffer: 1e8,
  }).catch(({ stderr }) => expect.fail(stderr.slice(-3000)));

  cpSync(packageFile("test/interop/lerobot_policy_moody.py"), join(site, "lerobot_policy_moody.py"));
  mkdirSync(join(site, "lerobot_policy_moody-1.dist-info"));
  newFile("lerobot_policy_moody-1.dist-info/METADATA", "Name: lerobot_policy_moody\nVersion: 1\n", site);
  const flags = (tasks, folder = join(out, "act")) => [
    ...["run", "--json", "--max-steps", "45", "--policy", `lerobot:${folder}`, "--task", tasks],
  ];
  const run = (...parts) => launchWarm(parts, env).ended;
  const first = [flags(drawerTasks("Shut", "Shake")), "--seeds 8,9 --out", [newFolder()]];
  const { code, stdout, stderr } = await run(...first);
  expect(code, stderr).toBe(0);
  return { out, env, flags, run, first, summary: JSON.parse(stdout), found: readJson(out, "found.json") };
}

let shared;
const trained = (context) => {
  shared ??= trainAndEvaluate(context);
  return shared;
};

function copyOfModel(out) {
  const copy = join(newFolder(), "act/checkpoints/000001/pretrained_model");
  cpSync(join(out, "act/checkpoints/000001/pretrained_model"), copy, { recursive: true });
  return copy;
}

test("lerobot-eval and run take the same actions, and count a success that ends after the step limit", async (context) => {
  const { out, summary, found } = await trained(context);
  const lines = linesOf(summary.out).filter(({ task }) => task === "shut");
  expect(lines.map(({ outcome, steps }) => [outcome, steps > 45])).toEqual([
    ["failure", false],
    ["success", true],
  ]);
  for (const mode of ["sync", "async"]) {
    const [{ task_group, metrics }] = readJson(out, mode, "eval_info.json").per_task;
    expect(task_group).toBe("shut");
    expect(metrics.per_episode).toMatchObject(
      lines.map(({ seed, outcome, steps }) => ({ seed, success: outcome === "success", metrics: { steps } })),
    );
    expect(metrics.video_paths.map((path) => statSync(path).size > 0)).toEqual([true, true]);
  }
  expect(Object.keys(readJson(out, "sync/eval_info.json").per_group)).toEqual(["shut", "push"]);
  const [one, other] = lines.map((line) => readRecord(summary.out, line).steps.slice(0, line.steps));
  // A batch of two rounds otherwise than a batch of one, but by far less than two scenes' images differ.
  const gap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
  const sceneEffect = gap(one[0].action, other[0].action);
  for (const [i, steps] of [one, other].entries())
    for (const [step, { action }] of steps.slice(0, 45).entries())
      expect(gap(action, found.actions[step][i])).toBeLessThan(sceneEffect / 3);
});

test("lerobot-train evaluates as it trains, but not on its training scenes or at another size", async (context) => {
  const { out, found } = await trained(context);
  expect(existsSync(join(out, "act/eval/videos_step_000001/cube-in-bowl_0/eval_episode_0.mp4"))).toBe(true);
  expect(found.trainRefusal).toMatch(/cube-in-bowl at seed 2000.*--env.allow_training_scenes=true/);
  expect(found.sizeRefusal).toMatch(/--env.image_size is 64x48, but the checkpoint act.000001 has 32x32/);
});

test("a run resumes without a name, but not with other weights, nor on the training scenes", async (context) => {
  const { out, flags, run, first, summary } = await trained(context);
  const copy = copyOfModel(out);
  const resume = () => run(...first, "--policy", [`lerobot:${copy}`]);
  expect((await resume()).json).toMatchObject({
    name: summary.name,
    digest: summary.digest,
    oracleParts: [],
  });
  appendFileSync(join(copy, "model.safetensors"), " ");
  expectRefusal(await resume(), /policy/);
  expectRefusal(await run(flags("cube-in-bowl"), "--seeds 1999..2001"), /cube-in-bowl at seed 2000/);
});

test("a random policy repeats whatever ran before it, and Python's exception and death are errors", async (context) => {
  const { flags, run, summary } = await trained(context);
  const { code, json, stderr } = await run(flags(drawerTasks("Raise", "Shake", "Die")), "--seeds 9 --out", [
    newFolder(),
  ]);
  const [raised, shaken, died] = linesOf(json.out);
  expect(code).toBe(3);
  expect(raised.message).toContain("ZeroDivisionError: in a mood");
  expect(stderr).toMatch(/lerobot_policy_moody.py", line \d+, in moody/);
  expect(shaken.digest).toBe(
    linesOf(summary.out).find(({ task, seed }) => task === "shake" && seed === 9).digest,
  );
  expect(died.outcome).toBe("error");
  expect(stderr).toContain("was killed by SIGKILL");
});

test("Python ends when the run is killed, even in the middle of an inference", async (context) => {
  const { env, flags } = await trained(context);
  const child = launch([flags(drawerTasks("Hang")), "--seeds 0"], env);
  onTestFinished(() => child.kill());
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  await vi.waitFor(() => expect(said).toMatch(/hanging as \d+/), WAIT);
  child.kill("SIGKILL");
  // Python shares the run's standard error, which closes only once both have ended.
  await endOf(child);
});

test("broken weights, a missing package and a model that the Hub lacks are refused with the cause", async (context) => {
  const { out, env, flags, run } = await trained(context);
  const copy = copyOfModel(out);
  truncateSync(join(copy, "model.safetensors"), 1000);
  expectRefusal(await run(flags("cube-in-bowl", copy)), /error: LeRobot cannot load .*SafetensorError/);
  const runWith = (more) => launchWarm([flags("cube-in-bowl")], { ...env, ...more }).ended;
  expectRefusal(await runWith({ PYTHONPATH: "" }), /No module named 'tableloop.*TABLELOOP_PYTHON/);
  expectRefusal(await runWith({ TABLELOOP_PYTHON: join(out, "python") }), /cannot start .*ENOENT/);
  expectRefusal(await run(flags("cube-in-bowl", "lab/absent")), /lab.absent is no folder here/);
});

test("a Hub id is read from the Hub's cache", async (context) => {
  const { out, env, flags, run } = await trained(context);
  const [cache, commit] = [join(env.HF_HOME, "hub/models--lab--act"), "a".repeat(40)];
  cpSync(copyOfModel(out), join(cache, "snapshots", commit), { recursive: true });
  mkdirSync(join(cache, "refs"));
  newFile("refs/main", commit, cache);
  expectRefusal(
    await run(flags("cube-in-bowl", "lab/act"), "--preset libero"),
    /the checkpoint lab.act does not fit/,
  );
});
