import { expect, test } from "vitest";
import { compile } from "../../sim/mujoco/model.ts";
import { loadMujoco, mujoco } from "../../sim/mujoco/mujoco.ts";
import { prepareTick } from "../../sim/mujoco/prepare-tick.ts";

const BOX = 'type="box" size=".1 .1 .1"';

// The boxes' depths are those that MuJoCo 2.3.7 gives.
test.each([
  ["a box 4 mm deep in a face", "0 0 .096", `${BOX} euler="0 0 20"`, [2, 2, 2, 2]],
  ["a box's corner", ".5 0 .137", `${BOX} euler="45 0 20"`, [12.17]],
  ["a ball 4 mm deep", "0 0 .096", 'size=".1"', [4]],
])("%s has the depth that it has in LIBERO", async (_, position, geom, millimetres) => {
  expect(await depthsOf(`<body pos="${position}"><freejoint/><geom ${geom}/></body>`)).toEqual(millimetres);
});

test("crossed edges keep their whole depth, as in LIBERO", async () => {
  const bar = '<geom type="box" size=".5 .07 .07" euler="45 0 0"/>';
  expect(await depthsOf(`<body pos="1.065 0 .065" euler="0 45 0"><freejoint/>${bar}</body>`)).toEqual([7.07]);
});

async function depthsOf(body) {
  await loadMujoco();
  const model = compile(
    `<mujoco><worldbody><geom type="box" size="1 1 .1" pos="0 0 -.1"/>${body}</worldbody></mujoco>`,
  );
  const data = new (mujoco().MjData)(model);
  prepareTick(model, data);
  const { contact, ncon } = data;
  return Array.from({ length: ncon }, (_, i) => Number((-1000 * contact.get(i).dist).toFixed(2)));
}
