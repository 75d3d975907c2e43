import { expect, test } from "vitest";
import { contactsOf } from "../../sim/mujoco/contacts.ts";
import { compile } from "../../sim/mujoco/model.ts";
import { loadMujoco, mujoco } from "../../sim/mujoco/mujoco.ts";
import { prepareTick } from "../../sim/mujoco/prepare-tick.ts";
import { viewsOf } from "../../sim/mujoco/views.ts";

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

test("contacts are read from MuJoCo's memory as its bindings give them", async () => {
  const { model, data } = await prepared(
    `<body pos="0 0 .098" euler="1 0 0"><freejoint/><geom ${BOX}/></body><body pos=".19 0 .097"><freejoint/><geom size=".1"/></body>`,
  );
  data.qvel[8] = 3;
  mujoco().mj_forward(model, data);
  const { contact, ncon, efc_force } = data;
  const copies = Array.from({ length: ncon }, (_, i) => contact.get(i)).map((each) => ({
    first: 10 + each.geom1,
    second: 10 + each.geom2,
    normal: [...each.frame].slice(0, 3),
    loaded: efc_force[each.efc_address] > 0,
  }));
  expect(new Set(copies.map(({ loaded }) => loaded)).size).toBe(2);
  expect(contactsOf(data, [10, 11, 12])).toEqual(copies);
});

async function prepared(body) {
  await loadMujoco();
  const model = compile(
    `<mujoco><worldbody><geom type="box" size="1 1 .1" pos="0 0 -.1"/>${body}</worldbody></mujoco>`,
  );
  const data = new (mujoco().MjData)(model);
  prepareTick(model, data, viewsOf(model, data));
  return { model, data };
}

async function depthsOf(body) {
  const { contact, ncon } = (await prepared(body)).data;
  return Array.from({ length: ncon }, (_, i) => Number((-1000 * contact.get(i).dist).toFixed(2)));
}
