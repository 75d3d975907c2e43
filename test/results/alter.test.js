import { expect, test } from "vitest";
import { alter } from "../../harness/benchmarks/causal/alter.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { randomStream } from "../../scenes/random.ts";
import { selectTasks } from "../../scenes/task/library.ts";

test("a scoop leaves a question's scene if a block has the colour of its handle", () => {
  const recorded = placeScene(selectTasks(undefined, ["scoop-beans"])[0], 0);
  const isScoop = ({ kind }) => kind === "scoop";
  const stays = (color) =>
    alter(
      recorded,
      [{ kind: "block", color, label: "block" }],
      randomStream("alter", 0, "test"),
    ).objects.some(isScoop);
  expect([recorded.objects.find(isScoop).color, "purple"].map(stays)).toEqual([false, true]);
});
