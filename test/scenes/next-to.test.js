import { expect, test } from "vitest";
import { placeScene } from "../../scenes/placement/place.ts";
import { staged, taskOf } from "../support/scenes.js";
import { solves } from "../support/solves.js";

const beside = (verb, kind) => ({
  objects: { moved: { kind }, plate: { kind: "plate" } },
  goals: [{ [verb]: "moved", next_to: "plate" }],
});

test.each([
  ["put", "spoon"],
  ["push", "bowl"],
])("scripted can %s a %s next to a plate, though it is wide", async (verb, kind) => {
  expect(await solves(placeScene(taskOf(beside(verb, kind)), 0))).toBe(true);
});

// The plate's radius is 0.104 m, and the bowl's 0.086 m.
test.each([
  ["bowl", 0.086 + 0.045, true],
  ["bowl", 0.086 + 0.055, false],
  ["cube", 0.085, true],
  ["cube", 0.095, false],
])("a %s with its centre %d m from a plate's edge is next to it: %s", (kind, distance, isNear) => {
  const simulation = staged(beside("put", kind), {
    plate: [0.5, 0, 0],
    moved: [0.5, 0.104 + distance, 0.02],
  });
  expect(simulation.statuses(0)[0].reason !== "outside").toBe(isNear);
});
