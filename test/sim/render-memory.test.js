import { expect, test } from "vitest";
import { copyIn, keptFor } from "../../dist/sim/render/imported/loaded.js";
import { kernels } from "../../dist/sim/render/imported/wasm.js";

/** Three of these are over the budget. */
const TEXELS = new Uint8Array(40 << 20);

function draw(world) {
  keptFor(world, () => {
    world.loads++;
    return copyIn(TEXELS);
  });
}

test("episodes in flight keep their scenes, though together they are over the budget", () => {
  const worlds = Array.from({ length: 5 }, () => ({ loads: 0 }));
  for (let frame = 0; frame < 10; frame++) worlds.forEach(draw);
  expect(Math.max(...worlds.map(({ loads }) => loads))).toBe(2);
});

test("the scenes of episodes that have ended are released", () => {
  const bytesAfter = (episodes) => {
    for (let i = 0; i < episodes; i++) draw({ loads: 0 });
    return kernels().memory.buffer.byteLength;
  };
  const settled = bytesAfter(8);
  expect(bytesAfter(20)).toBe(settled);
});
