import { expect, test } from "vitest";
import { observe } from "../../policies/observation.ts";
import { perturbed } from "../../policies/perturbed.ts";
import { PERTURBATIONS } from "../../scenes/perturbations/perturbation.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { length, subtract } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { builtIn, started } from "../support/scenes.js";

const task = builtIn("cube-in-bowl");
const plain = placeScene(task, 1);
const under = (name, seed = 1) => placeScene(task, seed, name);
const positions = ({ world }) =>
  world.bodies.slice(0, 5).map(({ pose }) => pose.position.map((value) => value.toFixed(4)));

test.each(PERTURBATIONS)("%s is seeded and recorded", (name) => {
  expect(under(name)).toEqual(under(name));
  expect(under(name).perturbation.name).toBe(name);
  expect({ ...under(name), perturbation: { ...under(name).perturbation, name: "none" } }).not.toEqual(plain);
});

test.each(PERTURBATIONS.filter((name) => !["objects", "positions"].includes(name)))(
  "%s keeps the layout",
  (name) => {
    expect(positions(under(name))).toEqual(positions(plain));
  },
);

test("the camera moves by 5 cm", () => {
  expect(
    length(
      subtract(under("camera").world.cameras.main.pose.position, plain.world.cameras.main.pose.position),
    ),
  ).toBeCloseTo(0.05, 6);
});

test("unseen colours and objects are named as they now are", () => {
  const recoloured = under("colors");
  expect(recoloured.things[0].color).not.toBe("red");
  expect(recoloured.instruction).toBe(`Put the ${recoloured.things[0].color} cube in the bowl.`);
  expect(recoloured.things[0].color).not.toBe(recoloured.things[2].color);
  expect(under("objects").instruction).toBe("Put the red die in the bowl.");
  expect(placeScene(builtIn("two-cubes-on-tray"), 1, "objects").instruction).toBe(
    "Put two of the blue dice on the tray.",
  );
});

test("unseen positions lie outside the usual area", () => {
  for (let seed = 0; seed < 5; seed++) {
    const [x, y] = under("positions", seed).world.bodies[0].pose.position;
    expect(x < 0.3 || x > 0.72 || Math.abs(y) > 0.34).toBe(true);
  }
});

test("noise has its stated size, and does not depend on what else is read", async () => {
  const scene = under("noise");
  const clean = observe(scene, 3, started(scene).moment, new Rasteriser(scene.world));
  const see = (read) => perturbed({ step: read }, scene).step(clean);
  const { data } = await see((observation) => observation.image("main"));
  const truth = (await clean.image("main")).data;
  expect(
    Math.sqrt(data.reduce((sum, value, i) => sum + (value - truth[i]) ** 2, 0) / data.length),
  ).toBeCloseTo(12, 0);
  const again = await see((observation) => observation.image("wrist").then(() => observation.image("main")));
  expect(Buffer.compare(again.data, data)).toBe(0);
  expect(await see(({ robot }) => robot.hand)).not.toEqual(clean.robot.hand);
});

test("a delayed action takes effect two steps late, and the robot stands still until then", async () => {
  const agent = perturbed(
    { actionSpace: "joint_position", step: async ({ step }) => ({ action: [step] }) },
    under("delay"),
  );
  const actions = [];
  for (let step = 0; step < 4; step++)
    actions.push((await agent.step({ step, robot: { joints: [9] } })).action);
  expect(actions).toEqual([[9, 0], [9, 0], [0], [1]]);
});
