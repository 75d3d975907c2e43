import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { importLibero } from "../../harness/libero/import.ts";
import { listTasks } from "../../harness/tasks.ts";
import { loadTasks } from "../../scenes/task/library.ts";
import { newFile, newFolder } from "../support/files.js";
import { TASK_NAMES } from "../support/imported-task.js";

const python = fileURLToPath(new URL("../support/fake-python.js", import.meta.url));
const suite = ["libero_toy"];
const COMMAND = /tableloop import libero --suite libero_toy --python/;
let cache;

beforeEach(() => {
  cache = newFolder();
  vi.stubEnv("TABLELOOP_CACHE", cache);
});
afterEach(() => vi.unstubAllEnvs());

/** The indices of the tasks that Python was asked for. */
async function tasksRead(options) {
  const log = newFile("calls", "");
  vi.stubEnv("CALL_LOG", log);
  await importLibero({ python, suite, ...options });
  return readFileSync(log, "utf8");
}

test("a suite that was never imported names the command to run", async () => {
  await expect(loadTasks("libero_toy", [])).rejects.toThrow(COMMAND);
  await expect(loadTasks(undefined, ["libero_toy/turn_on_the_hob"])).rejects.toThrow(COMMAND);
});

test("a mistyped suite is shown the real names", async () => {
  await expect(loadTasks("libero_gaol", [])).rejects.toThrow(/none of LIBERO's own suites.*libero_goal/);
  await expect(loadTasks("libero_goal", [])).rejects.toThrow(/^libero_goal has not been imported/);
});

test("an import that dies keeps what it has, is never run as a whole suite, and resumes", async () => {
  vi.stubEnv("FAULTS", '{"2": "dies"}');
  await expect(importLibero({ python, suite })).rejects.toThrow(/exit code 139\nSegmentation fault/);
  await expect(loadTasks("libero_toy", [])).rejects.toThrow(/only partly imported/);
  expect(await loadTasks(undefined, ["LIBERO_toy/Put_the_block_on_the_mat"])).toHaveLength(1);

  vi.stubEnv("FAULTS", "{}");
  expect(await tasksRead()).toBe("23");
  expect(await loadTasks("libero_toy", ["libero_toy/turn_on_the_hob"])).toHaveLength(4);
});

test("a partly imported suite lists the tasks that it has, and notes how to get the rest", async () => {
  await importLibero({ python, task: ["libero_toy/turn_on_the_hob"] });
  const onNote = vi.fn();
  expect(listTasks("LIBERO_toy", { onNote }).map(({ id }) => id)).toEqual(["libero_toy/turn_on_the_hob"]);
  expect(onNote.mock.calls).toEqual([[expect.stringMatching(/only 1 of its 4 tasks.*import libero/)]]);
});

test("a task that cannot be imported is reported, and the others are imported", async () => {
  vi.stubEnv("FAULTS", '{"1": "ValueError: no starts"}');
  expect(await importLibero({ python, suite })).toMatchObject({
    imported: 3,
    failed: [{ task: "libero_toy/put_the_block_in_the_corner", message: "ValueError: no starts" }],
  });
});

test("so is one with no goal, with no start, or whose model cannot be used", async () => {
  vi.stubEnv("FAULTS", JSON.stringify([{ goals: [] }, { starts: [] }, { mjcf: "<mujoco></mujoco>" }]));
  const { imported, failed } = await importLibero({ python, suite });
  expect([imported, ...failed.map(({ message }) => message)]).toEqual([
    1,
    "it has no goal",
    "it has no start states",
    'the model has no body "chest_1_main"',
  ]);
});

test("a cache that cannot be written stops the import with the remedy", async () => {
  newFile("assets", "", cache);
  await expect(importLibero({ python, suite })).rejects.toThrow(/stopped at libero_toy.*TABLELOOP_CACHE/s);
});

test("imports that run at once keep each other's tasks", async () => {
  const ids = TASK_NAMES.map((name) => `libero_toy/${name}`);
  await Promise.all([ids.slice(0, 2), ids.slice(2)].map((task) => importLibero({ python, task })));
  expect(await loadTasks("libero_toy", [])).toHaveLength(4);
});

test("a forced import that dies loses nothing before its first task, and leaves no mix of old and new after it", async () => {
  await importLibero({ python, suite });
  vi.stubEnv("FAULTS", '{"0": "dies"}');
  await expect(importLibero({ python, suite, force: true })).rejects.toThrow(/put_the_block_on_the_mat/);
  expect(await loadTasks("libero_toy", [])).toHaveLength(4);

  vi.stubEnv("FAULTS", '{"1": "dies"}');
  await expect(importLibero({ python, suite, force: true })).rejects.toThrow(/exit code 139/);
  await expect(loadTasks("libero_toy", [])).rejects.toThrow(/only partly imported/);
  vi.stubEnv("FAULTS", "{}");
  expect(await tasksRead()).toBe("123");
});

test("a suite follows LIBERO's list of tasks, though none has to be read", async () => {
  await importLibero({ python, suite });
  vi.stubEnv("TASK_ORDER", "none");
  await expect(importLibero({ python, suite })).rejects.toThrow(/no tasks in libero_toy/);
  vi.stubEnv("TASK_ORDER", "30");
  expect(await tasksRead()).toBe("");
  expect((await loadTasks("libero_toy", [])).map(({ instruction }) => instruction)).toEqual([
    "turn on the hob",
    "put the block on the mat",
  ]);
});

test("a LIBERO that can read no task stops the import at the first", async () => {
  vi.stubEnv("FAULTS", '{"0": "no assets"}');
  await expect(importLibero({ python, suite })).rejects.toThrow(/stopped at .*on_the_mat: no assets/);
});

test("any damaged or missing file is refused, and the command that is named mends it", async () => {
  const one = { suite: [], task: ["libero_toy/turn_on_the_hob"] };
  await importLibero({ python, ...one });
  const assets = readdirSync(join(cache, "assets")).map((name) => join(cache, "assets", name));
  const bySize = assets.sort((a, b) => readFileSync(b).length - readFileSync(a).length);
  const damage = [
    () => writeFileSync(bySize[0], "{}"),
    () => writeFileSync(bySize[1], ""),
    () => rmSync(bySize.at(-1)),
    () => writeFileSync(join(cache, "libero/libero_toy.json"), "{"),
  ];
  for (const harm of damage) {
    harm();
    await expect(loadTasks(undefined, one.task)).rejects.toThrow(COMMAND);
    expect(await tasksRead(one)).toBe("3");
    expect(await loadTasks(undefined, one.task)).toHaveLength(1);
  }
});

test("tasks are read again only when that is asked for, or the packages have changed", async () => {
  expect([await tasksRead(), await tasksRead(), await tasksRead({ force: true })]).toEqual([
    "0123",
    "",
    "0123",
  ]);
  vi.stubEnv("MUJOCO_VERSION", "2");
  expect(await tasksRead()).toBe("0123");
  vi.stubEnv("DIGEST", "b");
  expect(await tasksRead()).toBe("0123");
});

test.each([
  [{ python: "no-such-python" }, /no-such-python could not be started.*Give --python/],
  [{ suite: ["libero_tyo"] }, /no suite "libero_tyo". Did you mean "libero_toy"/],
  [{ task: ["libero_toy/turn_on_the_hub"] }, /Did you mean "turn_on_the_hob"/],
  [{ task: ["turn_on_the_hob"] }, /lacks its suite/],
])("%o is refused before anything is written", async (options, message) => {
  await expect(importLibero({ python, suite, ...options })).rejects.toThrow(message);
  expect(readdirSync(cache)).toEqual([]);
});
