import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { packReplay, unpackReplay } from "../../results/report/replay.ts";
import { readRecord, recordPath } from "../../results/store/records.ts";
import { readResults } from "../../results/store/run-folder.ts";
import { packageFile } from "../../sim/package-file.ts";

const numbersOf = ({ robot, bodies, verdicts }) => [
  ...robot.joints,
  robot.opening,
  ...[robot.hand, ...bodies].flatMap(({ position, orientation }) => [...position, ...orientation]),
  ...verdicts.map(({ margin }) => margin ?? 0),
];
const labelsOf = ({ robot: { gripper, grasping }, verdicts, directive }) => [
  gripper,
  grasping,
  verdicts.map(({ margin, ...label }) => label),
  directive,
];

test.each(["baseline", "baseline-imported", "fixtures/run-v1"])(
  "a replay of %s has every step's labels, and its numbers to 0.15 mm",
  (name) => {
    const folder = packageFile(`test/${name}`);
    for (const result of readResults(folder)) {
      const stored = JSON.parse(gunzipSync(readFileSync(recordPath(folder, result))));
      const replay = unpackReplay(JSON.parse(JSON.stringify(packReplay(stored))));
      const { steps } = readRecord(folder, result);
      expect(replay.steps.map(labelsOf)).toEqual(steps.map(labelsOf));
      const [ours, theirs] = [replay.steps, steps].map((each) => each.flatMap(numbersOf));
      expect(ours).toHaveLength(theirs.length);
      expect(ours.filter((number, i) => !(Math.abs(number - theirs[i]) < 1.5e-4))).toEqual([]);
    }
  },
);

test("a replay is under a quarter of its record's size", () => {
  const record = readFileSync(recordPath(packageFile("test/baseline"), { task: "sort-three", seed: 0 }));
  const replay = gzipSync(JSON.stringify(packReplay(JSON.parse(gunzipSync(record)))));
  expect(replay.length).toBeLessThan(record.length / 4);
});
