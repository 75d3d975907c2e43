import { expect, test } from "vitest";
import { legibility } from "../../harness/benchmarks/datasets/legibility.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { builtInTasks } from "../../scenes/task/built-in.ts";

test.each([
  ["cube-in-bowl", "wrist", 1, "legible"],
  ["cube-in-bowl", "main", 0.5, "legible"],
  ["cube-in-bowl", "main", 0.1, "hidden"],
  ["left-of-bowl", "main", 1, "legible"],
  ["left-of-bowl", "wrist", 1, "hidden"],
  ["sort-two-cubes", "main", 1, "legible"],
  ["sort-two-cubes", "main", 0.5, "hidden"],
])(
  "a done goal of %s, of which only the %s camera shows a share of %f, is %s",
  (id, seeing, share, expected) => {
    const { scene } = assemble(
      builtInTasks().find((task) => task.id === id),
      0,
    );
    const step = {
      bodies: scene.world.bodies.map(({ pose }) => pose),
      verdicts: [{ achieved: true, holds: true }],
    };
    const view = {
      visibility: (_, camera) => (camera === seeing ? { pixels: 2000, share } : { pixels: 0, share: 0 }),
    };
    expect(legibility(scene, step, view, 0)).toBe(expected);
  },
);
