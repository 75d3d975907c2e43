import { expect, onTestFinished, test } from "vitest";
import { Environment, InputError, run } from "../../harness/index.ts";
import { stepsToStore } from "../../results/store/format/projection.ts";
import { readRecord } from "../../results/store/records.ts";
import { packageFile } from "../../sim/package-file.ts";
import { newFolder } from "../support/files.js";

const STILL = [0, 0, 0, 0, 0, 0, 0];

async function opened(options) {
  const environment = await Environment.open({ task: "cube-in-bowl", ...options });
  onTestFinished(() => environment.close());
  return environment;
}

test("a run's actions give the run's episode, with its end and its labels, under a delay too", async () => {
  const { out } = await run({
    task: "cube-in-bowl",
    seeds: 3,
    perturb: "delay",
    policy: "scripted",
    workers: 1,
    out: newFolder(),
  });
  let environment;
  for (const [perturbation, delay] of [
    ["none", 0],
    ["delay", 2],
  ]) {
    const { steps, actionSpace, success } = readRecord(out, { task: "cube-in-bowl", seed: 3, perturbation });
    environment ??= await opened({ actionSpace });
    const recorded = steps.slice(0, -1).map(({ action }) => action);
    // The last choices of a delayed episode never take effect.
    const chosen = [...recorded.slice(delay), ...recorded.slice(0, delay)];
    environment.reset({ seed: 3, perturbation });
    const results = chosen.map((action) => environment.step(action));
    expect(success).toBe(true);
    expect(results.map((result) => [result.done, result.success])).toEqual(
      chosen.map((_, i) => Array(2).fill(i === chosen.length - 1)),
    );
    expect(results.at(-1).subgoals).toMatchObject([
      { sentence: expect.stringMatching(/cube in the/), achieved: true, reason: "ok" },
    ]);
    expect(environment.record().steps).toEqual(stepsToStore(steps).map(({ directive, ...step }) => step));
    expect(environment.record().steps[0].trespassers).toEqual([]);
  }
});

test("an episode ends at its step limit as a failure, and a reset repeats it", async () => {
  const environment = await opened({ maxSteps: 2 });
  const picture = async (seed) => (await environment.reset({ seed }).observation.image("main", 16)).data;
  const first = await picture(0);
  expect([STILL, Float32Array.from(STILL)].map((action) => environment.step(action))).toMatchObject([
    { done: false, observation: { step: 1 } },
    { done: true, success: false },
  ]);
  expect(() => environment.step(STILL)).toThrow(/has ended. Call reset/);
  expect(await picture(1)).not.toEqual(first);
  expect(await picture(0)).toEqual(first);
});

test("bad input is named, and costs no step", async () => {
  await expect(Environment.open({ task: "cube-in-bwol" })).rejects.toThrow(/Did you mean "cube-in-bowl"/);
  await expect(Environment.open({ task: "cube-in-bowl", hz: 5 })).rejects.toThrow(InputError);
  const environment = await opened();
  expect(() => environment.step(STILL)).toThrow(/Call reset first/);
  expect(() => environment.reset()).toThrow(/^seed: missing/);
  expect(() => environment.reset({ seed: 0.5 })).toThrow(/^seed: /);
  environment.reset({ seed: 0 });
  expect(() => environment.step([1, 2])).toThrow(/has 7 numbers, but this one has 2/);
  expect(() => environment.step([Number.NaN, ...STILL.slice(1)])).toThrow(/element 0/);
  expect(environment.step(STILL).observation.step).toBe(1);
});

test("a file of several tasks needs a taskId, and the errors say so", async () => {
  const task = packageFile("scenes/tasks/stacking.yaml");
  await expect(Environment.open({ task })).rejects.toThrow(/Choose it with taskId/);
  await expect(Environment.open({ task, taskId: "stack-tow" })).rejects.toThrow(/Did you mean "stack-two"/);
  const { observation } = (await opened({ task, taskId: "stack-two" })).reset({ seed: 0 });
  expect(observation.instruction).toBe("Put the yellow cube on the blue cube.");
});
