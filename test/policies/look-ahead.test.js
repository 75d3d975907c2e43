import { expect, test } from "vitest";
import { attempt, wait } from "../../policies/oracle/attempt.ts";
import { createOracles } from "../../policies/oracle/index.ts";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { summaryOf } from "../support/cli.js";
import { fakeModelServer } from "../support/fakes.js";
import { builtIn, started } from "../support/scenes.js";

const sentences = (plan) => plan.map(({ sentence }) => sentence);

/** What the look-ahead makes of a planner that proposes each of `plans` in turn, given the sound one. */
async function vetted(task, plans) {
  const simulation = started(placeScene(builtIn(task), 0));
  const oracles = createOracles(simulation);
  const sound = sentences(oracles.planner.plan());
  const [before, told] = [simulation.world.snapshot(), []];
  const planner = {
    plan(_, rejected) {
      told.push(rejected.map(sentences));
      return (plans(sound)[rejected.length] ?? []).map(readSubgoal);
    },
  };
  const plan = sentences(await oracles.lookAhead(planner).plan());
  expect(Buffer.compare(simulation.world.snapshot().physics, before.physics)).toBe(0);
  return { sound, plan, told };
}

test.each([
  ["egg-in-drawer", [1, 0, 2]],
  ["egg-in-drawer", [0, 2, 1]],
  ["egg-in-drawer", [2, 0, 1]],
  ["stack-three", [1, 0]],
  ["fruit-in-order", [1, 0]],
  ["rinse-the-apple", [1, 0]],
  ["scoop-and-put-away", [1, 0]],
])("a plan for %s in the order %j is put right", async (task, order) => {
  const { sound, plan } = await vetted(task, (steps) => [order.map((i) => steps[i])]);
  expect(plan).toEqual(sound);
});

test("a sound step is kept though it also fills a later milestone", async () => {
  const { sound, plan, told } = await vetted("round-trip", (steps) => [steps]);
  expect([plan, told]).toEqual([sound, [[]]]);
});

test("a step that puts an excluded object where it must not end is dropped", async () => {
  const { sound, plan } = await vetted("all-but-the-ball", (steps) => [
    [steps[0].replace(/^put the .* (in|on) the/, "put the ball $1 the"), ...steps],
  ]);
  expect(plan).toEqual(sound);
});

test("a planner that gives up a failing step once the task is solved is not held to it", async () => {
  const simulation = started(placeScene(builtIn("cube-in-bowl"), 0));
  await attempt(simulation, simulation.scene.goals, 0, 2);
  wait(simulation, 1);
  expect(simulation.succeeded).toBe(true);
  const planner = {
    extend: (_, rejected) => (rejected.length > 0 ? [] : [readSubgoal("put the red cube on the table")]),
  };
  expect(await createOracles(simulation).lookAhead(planner).extend()).toEqual([]);
});

test("a step that cannot be done is dropped, and none is made up", async () => {
  const { sound, plan } = await vetted("banana-and-sponge", ([first]) => [
    ["put the unicorn on the plate", first],
  ]);
  expect(plan).toEqual([sound[0]]);
});

test("a plan that does not solve the task is rejected, and the planner is told so", async () => {
  const { sound, plan, told } = await vetted("banana-and-sponge", (steps) => [[steps[0]], steps]);
  expect([plan, told]).toEqual([sound, [[], [[sound[0]]]]]);
});

test("it repairs a planner's ordering mistakes in a run, and is named as an oracle", async () => {
  const flags = "--task fruit-in-order --seeds 0 --policy scripted --planner sloppy";
  const [plain, careful] = [await summaryOf(flags), await summaryOf(flags, "--look-ahead")];
  expect([plain.successes, careful.successes]).toEqual([0, 1]);
  expect(careful.oracleParts).toEqual([...plain.oracleParts, "look-ahead"]);
});

test("a model that gives a step at a time is asked again when its step would fail", async () => {
  const steps = ["open the drawer", "put the egg in the drawer", "close the drawer"];
  let asked = 0;
  const { flags, requests } = await fakeModelServer(() =>
    JSON.stringify({ next: [steps[1], ...steps][asked++] ?? null }),
  );
  const { successes } = await summaryOf(
    "--task egg-in-drawer --seeds 0 --policy scripted --planner vlm-next --look-ahead --cache none",
    flags,
  );
  expect(successes).toBe(1);
  expect(JSON.stringify(requests[1].messages)).toContain(`fails, so give something else: ${steps[1]}`);
});
