import fc from "fast-check";
import { expect, test } from "vitest";
import { taskSentence, taskTable } from "../../results/formats/comparison.ts";
import { compareRuns } from "../../results/gate/comparison.ts";
import { madeUpRun, simulateNight, stoppedEarly, taskIds } from "../support/made-up-runs.js";

const GATE = { margin: 0.05 };
const CORE = { pairs: 640, tasks: 64 };
const nights = (count, settings) => Array.from({ length: count }, (_, seed) => simulateNight(settings, seed));
const share = (all, fits) => all.filter(fits).length / all.length;
const core = (outcome, settings) => madeUpRun(taskIds(64), 10, outcome, { policy: "new", ...settings });
const perfect = core(() => true, { policy: "old" });

test("whichever task falls from 10/10 to 0/10, the gate fails and names it, with early stopping too", () => {
  fc.assert(
    fc.property(fc.nat(63), (fallen) => {
      const candidate = core((task) => task !== fallen);
      for (const run of [candidate, stoppedEarly(perfect, candidate)]) {
        const { verdict, reason, tasks } = compareRuns(perfect, run, GATE);
        expect(verdict).toBe("regression");
        expect(reason).toContain(`task-${fallen} (`);
        expect(tasks.filter(({ moved }) => moved).map(({ id }) => id)).toEqual([`task-${fallen}`]);
      }
    }),
    { seed: 1, numRuns: 12 },
  );
});

test("a collapsed task is caught in 95% of nights beside 63 tasks at 95%", () => {
  const all = nights(100, { ...CORE, rates: [0.95, 0.95], collapse: 0.95 });
  expect(share(all, ({ full, named }) => full === "regression" && named.full)).toBeGreaterThanOrEqual(0.95);
  expect(share(all, ({ early }) => early === "regression")).toBeGreaterThanOrEqual(0.95);
});

test("tasks and total together raise at most 5% of false alarms, and early stopping saves episodes at 70%", () => {
  const all = nights(300, { ...CORE, rates: [0.7, 0.7] });
  expect(share(all, ({ full, early }) => [full, early].includes("regression"))).toBeLessThanOrEqual(0.05);
  expect(share(all, ({ episodes }) => episodes < 640)).toBeGreaterThan(0.25);
});

test("an early pass has seen every task, and has gone on with one that began badly", () => {
  const [first] = stoppedEarly(
    perfect,
    core(() => true),
  ).results.filter(({ task }) => task === "task-7");
  const candidate = stoppedEarly(
    perfect,
    core((task, seed) => task !== 7 || seed !== first.seed),
  );
  const seedsOf = (id) => candidate.results.filter(({ task }) => task === id).length;
  expect(compareRuns(perfect, candidate, GATE)).toMatchObject({ verdict: "pass", rule: "sequential" });
  expect(candidate.results.length).toBeLessThan(320);
  expect(Math.min(...taskIds(64).map(seedsOf))).toBeGreaterThanOrEqual(2);
  expect(seedsOf("task-7")).toBeGreaterThanOrEqual(4);
});

test("a task that has lost all of three seeds holds up a pass", () => {
  const [before, after] = [() => true, (task) => task > 0].map((outcome) =>
    madeUpRun(taskIds(64), 3, outcome),
  );
  expect(compareRuns(before, after, GATE)).toMatchObject({
    verdict: "undecided",
    reason: expect.stringContaining("task-0 (3/3 to 0/3)"),
  });
});

test.each([
  [
    "one of the tasks",
    madeUpRun(taskIds(1), 10, () => true),
    /lacks 63 of the baseline's 64 tasks: task-1, /,
  ],
  ["some of the seeds", madeUpRun(taskIds(64), 4, () => true), /lacks 6 of the baseline's 10 seeds: 4\.\.9/],
  ["one shard", core(() => true, { shard: "1/4" }), /only shard 1\/4/],
  ["a task that always crashes", core((task) => task !== 5 || "error"), /ended in an error: task-5\./],
])("a candidate with %s is undecided, and the gap is named", (_, candidate, gap) => {
  for (const run of [candidate, stoppedEarly(perfect, candidate)])
    expect(compareRuns(perfect, run, GATE)).toMatchObject({
      verdict: "undecided",
      reason: expect.stringMatching(gap),
    });
});

test("a candidate without the baseline's perturbations is undecided", () => {
  const perturbed = core(() => true, { perturbations: "none,noise" });
  expect(compareRuns(perturbed, perfect, GATE).reason).toMatch(
    /lacks 1 of the baseline's 2 perturbations: noise/,
  );
  expect(compareRuns(perturbed, perfect, { ...GATE, subset: { perturbations: ["none"] } }).verdict).toBe(
    "pass",
  );
});

test("a subset that is asked for passes, if the candidate has all of it", () => {
  const candidate = madeUpRun(taskIds(2), 10, () => true, { policy: "old" });
  const on = (count) =>
    compareRuns(perfect, candidate, { ...GATE, subset: { tasks: taskIds(count) } }).verdict;
  expect([on(1), on(2), on(3)]).toEqual(["pass", "pass", "undecided"]);
});

const UNAIDED = {
  planner: "vlm",
  grounding: "sloppy",
  switching: "clock",
  maxSteps: 100,
  instruction: "implicit",
  agentCalls: 100,
  agentTokens: 1000,
};

test.each([
  [{ planner: "oracle" }, /an oracle's planner/],
  [{ grounding: "oracle" }, /an oracle's grounding/],
  [{ switching: "event", verifier: "oracle" }, /an oracle's switching/],
  [{ policy: "scripted" }, /an oracle's policy/],
  [{ lookAhead: true }, /an oracle's look-ahead/],
  [{ maxSteps: 101 }, /more steps/],
  [{ maxSteps: null }, /more steps/],
  [{ controlHz: 10 }, /more steps or time/],
  [{ instruction: "explicit" }, /explicit instructions/],
  [{ agentCalls: 101 }, /--agent-calls/],
  [{ agentTokens: 1001 }, /--agent-tokens/],
])("with the easier terms %j a candidate passes only if they are the experiment", (easier, named) => {
  const [baseline, candidate] = [UNAIDED, { ...UNAIDED, ...easier }].map((settings) =>
    core(() => true, settings),
  );
  expect(compareRuns(baseline, candidate, GATE)).toMatchObject({
    verdict: "undecided",
    reason: expect.stringMatching(named),
  });
  expect(compareRuns(baseline, candidate, { ...GATE, allowEasier: true }).verdict).toBe("pass");
});

test("a pass says that it covers a subset, or rests on easier terms", () => {
  const aided = core(() => true, { policy: "old", lookAhead: true });
  expect(compareRuns(perfect, aided, { ...GATE, allowEasier: true, subset: { seeds: [0] } }).reason).toMatch(
    /only 64 of the baseline's 640 episodes. As allowed, the candidate had an oracle's look-ahead/,
  );
  expect(compareRuns(perfect, perfect, GATE).reason).not.toMatch(/As a/);
});

test("a default step limit that has grown is an easier term too", () => {
  const [baseline, candidate] = [300, 400].map((stepLimit) => {
    const run = core(() => true, { maxSteps: null });
    for (const task of run.manifest.tasks) task.stepLimit = stepLimit;
    return run;
  });
  expect(compareRuns(baseline, candidate, GATE).reason).toMatch(/more steps/);
  expect(compareRuns(candidate, baseline, GATE).verdict).toBe("pass");
});

test("harder terms can pass, and easier ones can still fail", () => {
  const unaided = core(() => true, { ...UNAIDED, maxSteps: 100 });
  const aided = (outcome) => core(outcome, { maxSteps: 200 });
  expect(
    compareRuns(
      aided(() => true),
      unaided,
      GATE,
    ).verdict,
  ).toBe("pass");
  expect(
    compareRuns(
      unaided,
      aided((task) => task > 9),
      GATE,
    ).verdict,
  ).toBe("regression");
});

test("a served baseline from other physics is to be made again with its own weights, not the candidate's", () => {
  const [baseline, candidate] = [0, 1].map(() =>
    core(() => true, { policy: "openpi://box:8000", preset: "libero" }),
  );
  baseline.manifest.fingerprints = { ...baseline.manifest.fingerprints, physics: "earlier" };
  expect(compareRuns(baseline, candidate, GATE).reason).toContain(
    "Serve the baseline's own weights as openpi://box:8000",
  );
});

test("a task that has no success left on too few seeds is marked in every table", () => {
  const [before, after] = [() => true, (task) => task > 0].map((outcome, i) =>
    madeUpRun(taskIds(3), 6, outcome, { policy: `policy-${i}` }),
  );
  const comparison = compareRuns(before, after, GATE);
  expect(taskTable(comparison).rows[1].join(" ")).toMatch(/^task-0 6\/6 0\/6 .* undecided$/);
  expect(taskSentence(comparison.tasks[0])).toMatch(/: undecided$/);
});
