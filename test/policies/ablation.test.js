// The trials of VP-VLA's ablations succeed or fail by where the network points.
import { expect, test } from "vitest";
import { centreOf } from "../../policies/prompt.ts";
import { succeeds } from "../../policies/train/ablation/episode.ts";
import { followMark, pointedHand } from "../../policies/train/ablation/hand.ts";
import { MARK_ERROR, roughMarks } from "../../policies/train/ablation/inputs.ts";
import { TRAINED, trialScene } from "../../policies/train/ablation/trials.ts";
import { randomStream } from "../../scenes/random.ts";
import { pixelDistance } from "../../sim/camera.ts";

/** Points at the exact marks, but for so many pixels to the right in each phase. */
const tryPointing = (trial, off) =>
  succeeds(trialScene(trial, 1), ({ policy }) =>
    pointedHand(policy, async (observation, directive, height) => {
      const [x, y] = await followMark(observation, directive, height);
      return [x + (off[directive.phase] ?? 0), y];
    }),
  );

test.each(TRAINED)(
  "in %s, the hand succeeds if it is pointed well, and not if it misses the object",
  async (trial) => {
    expect(await tryPointing(trial, {})).toBe(true);
    expect(await tryPointing(trial, { reach: 20 })).toBe(false);
  },
);

test("the hand does not find a cell that it is not pointed at", async () => {
  expect(await tryPointing("packing", { deliver: 16 })).toBe(false);
});

test("rough marks fill a disc around their place, and a box keeps its size", () => {
  const [exact, random] = [{ point: [100, 120], box: [40, 50, 60, 80] }, randomStream("test", 0, "marks")];
  const rough = Array.from({ length: 500 }, () => roughMarks(exact, random));
  for (const placeOf of [({ point }) => point, ({ box }) => centreOf(box)]) {
    const errors = rough.map((marks) => pixelDistance(placeOf(marks), placeOf(exact)) / MARK_ERROR);
    expect(Math.max(...errors)).toBeLessThanOrEqual(1);
    // Half the radius holds a quarter of the area.
    expect(errors.filter((error) => error < 0.5).length / 500).toBeCloseTo(0.25, 1);
  }
  for (const { box } of rough) expect([box[2] - box[0], box[3] - box[1]].map(Math.round)).toEqual([20, 30]);
});
