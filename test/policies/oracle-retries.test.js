// When the oracles try a subgoal again, and what they do differently.
import { expect, test } from "vitest";
import { createOracles } from "../../policies/oracle/index.ts";
import { oracleSwitching } from "../../policies/oracle/switching.ts";
import { centreOf } from "../../policies/prompt.ts";
import { staged } from "../support/scenes.js";

/** Cubes in a row on the table, which all go in a basket. */
function cubesAndBasket(count) {
  const cubes = Array.from({ length: count }, (_, i) => [`cubes ${i + 1}`, [0.35 + 0.07 * i, -0.2, 0.02]]);
  const simulation = staged(
    {
      objects: { cubes: { kind: "cube", count }, basket: { kind: "basket" } },
      goals: [{ put: "cubes", in: "basket" }],
    },
    { basket: [0.5, 0.15, 0], ...Object.fromEntries(cubes) },
  );
  const oracles = createOracles(simulation);
  return { oracles, plan: oracles.planner.plan() };
}

/** The box's distance in pixels from the first, each time that the same subgoal is grounded. */
function boxShifts(count, times) {
  const { oracles, plan } = cubesAndBasket(count);
  const centres = Array.from({ length: times }, () =>
    centreOf(oracles.grounding.ground({ plan, index: 0 }).box),
  );
  return centres.map(([x, y]) => Math.hypot(x - centres[0][0], y - centres[0][1]));
}

test("in a container for five objects, a spot that has been boxed three times gives way to another", () => {
  const shifts = boxShifts(5, 4);
  expect(shifts.slice(0, 3)).toEqual([0, 0, 0]);
  // A cube is about 11 pixels wide.
  expect(shifts[3]).toBeGreaterThan(8);
});

test("in a container for fewer, the best spot stays", () => {
  expect(boxShifts(4, 4)).toEqual([0, 0, 0, 0]);
});

test.each([
  ["outside", 15],
  ["unsupported", 15],
  ["moving", undefined],
  ["settling", undefined],
])("an object that is still %s after its release is fetched again at step %s", (reason, expected) => {
  const simulation = { world: { controlHz: 20 }, trueState: { verdicts: [{ achieved: false, reason }] } };
  const { decide } = oracleSwitching(simulation, { of: () => ({ verb: "put", goal: 0 }) });
  const released = { observation: { robot: { grasping: false } }, plan: [{}], index: 0, phase: "deliver" };
  const steps = Array.from({ length: 100 }, (_, i) => i + 1);
  expect(steps.find((age) => decide({ ...released, age }).redraw)).toBe(expected);
});
