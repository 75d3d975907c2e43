import { afterEach, expect, test, vi } from "vitest";
import { physicalChecker } from "../../scenes/goals/clauses.ts";
import { rulesFingerprint } from "../../scenes/goals/fingerprint.ts";
import { syntheticEpisodes } from "../../scenes/goals/synthetic-episodes.ts";
import { SyntheticWorld } from "../../scenes/goals/synthetic-world.ts";
import { GoalTracker } from "../../scenes/goals/tracker.ts";
import { VERB_NAMES } from "../../scenes/goals/verbs/index.ts";

const TODAY = rulesFingerprint();

/** The fingerprint when one export of a module is another. */
async function fingerprintWith(module, change) {
  vi.resetModules();
  vi.doMock(module, async (original) => {
    const exports = await original();
    return { ...exports, ...change(exports) };
  });
  const changed = await import("../../scenes/goals/fingerprint.ts");
  vi.doUnmock(module);
  return changed.rulesFingerprint();
}

afterEach(() => vi.resetModules());

test.each([
  ["timing", () => ({ RUN_ON_SECONDS: 1 })],
  ["delivery", () => ({ isDelivered: () => true })],
  [
    "region",
    ({ marginIn }) => ({
      marginIn: (world, body, place) => marginIn(world, body, { ...place, rim: undefined }),
    }),
  ],
  [
    "order",
    ({ breaksOrder }) => ({
      breaksOrder: (order, ...rest) => order === "sequence" && breaksOrder(order, ...rest),
    }),
  ],
  ["verbs/hang", ({ hang }) => ({ hang: { ...hang, holdSeconds: 0.25 } })],
  ["verbs/press", () => ({ forbiddenButtons: () => [] })],
  ["verbs/push", ({ push }) => ({ push: { ...push, destinationMayMove: true } })],
])("the rules' fingerprint changes with a rule of %s", async (name, change) => {
  expect(await fingerprintWith(`../../scenes/goals/${name}.ts`, change)).not.toBe(TODAY);
});

test("the rules' fingerprint does not change with the physics", async () => {
  expect(await fingerprintWith("../../sim/rapier/settings.ts", () => ({ GRAVITY: 1.6 }))).toBe(TODAY);
});

test("the fingerprint's episodes achieve each built-in verb, and miss it in the ways that are its own", () => {
  const seen = new Set();
  for (const episode of syntheticEpisodes()) {
    const { scene, steps } = episode;
    const [world, tracker] = [new SyntheticWorld(episode, 20), new GoalTracker(scene, 20)];
    for (let step = 0, state; step < steps; step++, world.step()) {
      state = tracker.update(physicalChecker(world, scene.objects), state);
      for (const [i, { achieved, reason }] of state.verdicts.entries())
        seen.add(`${scene.goals[i].verb} ${reason}`).add(achieved && scene.goals[i].verb);
    }
  }
  const misses = {
    put: "not-upright",
    pour: "handled not-scooped",
    push: "lifted outside not-brought",
    stand: "not-upright grasped touched moving",
    press: "not-pressed not-brought surplus",
    turn_on: "not-on grasped",
    turn_off: "not-off grasped",
    hang: "outside unsupported not-brought grasped",
  };
  const wanted = [
    // Chance never completes a pour.
    ...VERB_NAMES.filter((verb) => verb !== "custom" && verb !== "pour"),
    ...Object.entries(misses).flatMap(([verb, reasons]) =>
      reasons.split(" ").map((each) => `${verb} ${each}`),
    ),
  ];
  expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
});
