import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compareSwitching } from "../../harness/diagnose/compare-switching.ts";
import { run } from "../../harness/run/run.ts";
import { jobOf } from "../../harness/run/setup/job.ts";
import { checkSwitching } from "../../harness/run/setup/switching.ts";
import { loadTasks } from "../../scenes/task/library.ts";
import { newFile, newFolder } from "../support/files.js";

const policy = newFile("plain.mjs", "export const marks = false; export const act = () => [];");
const LEARNED = { switching: "verifier", verifier: "learned" };

async function check(task, given) {
  const options = { policy, planner: "oracle", ...given };
  return checkSwitching((await jobOf(options)).system, await loadTasks(options.suite, task), options);
}

test("a run that would wait for the release of a press is refused before it starts", async () => {
  const out = join(newFolder(), "run");
  await expect(run({ policy, planner: "oracle", task: "press-two-of-four", out })).rejects.toThrow(
    /default switching rule, gripper.*"press" of "press-two-of-four".*--switching verifier/,
  );
  expect(existsSync(out)).toBe(false);
});

test("a comparison is refused before its first rule runs, if the shipped verifier would skip a goal", async () => {
  const out = join(newFolder(), "rules");
  await expect(
    compareSwitching({ planner: "oracle", verifier: "learned", task: "stove-switch-over", out }),
  ).rejects.toThrow(/never trained for the "turn_off" of "stove-switch-over"/);
  expect(existsSync(out)).toBe(false);
});

test("a rule that was named only warns, but the shipped verifier is refused on the whole suite too", async () => {
  expect(await check(["push-to-matching-mats"], { switching: "gripper" })).toMatch(/never moves on/);
  await expect(check([], { ...LEARNED, suite: "all" })).rejects.toThrow(/never trained/);
});

test.each([
  ["a task's only subgoal", "press-button", {}],
  ["the last of a sequence", "load-then-press", {}],
  ["the last of a sequence, for the shipped verifier", "boil-four-eggs", LEARNED],
  ["a goal that ends with a release", "stand-three-drinks", {}],
  ["a policy with no planner", "press-two-of-four", { planner: "none" }],
])("%s needs no other rule", async (_, task, options) => {
  expect(await check([task], options)).toBeUndefined();
});
