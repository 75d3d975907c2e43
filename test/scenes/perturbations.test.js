import { expect, test } from "vitest";
import { PERTURBATIONS } from "../../scenes/perturbations/perturbation.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { RunningEpisode } from "../../scenes/running-episode.ts";
import { length, subtract } from "../../sim/pose.ts";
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
  expect(recoloured.objects[0].color).not.toBe("red");
  expect(recoloured.instruction).toBe(`Put the ${recoloured.objects[0].color} cube in the bowl.`);
  expect(recoloured.objects[0].color).not.toBe(recoloured.objects[2].color);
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
  const simulation = started(under("noise"));
  const see = (exact) => new RunningEpisode(simulation, { actionSpace: "ee_delta", exact }).observe();
  const [{ data }, truth] = [await see().image("main"), (await see(true).image("main")).data];
  expect(
    Math.sqrt(data.reduce((sum, value, i) => sum + (value - truth[i]) ** 2, 0) / data.length),
  ).toBeCloseTo(12, 0);
  const again = see();
  await again.image("wrist");
  expect(Buffer.compare((await again.image("main")).data, data)).toBe(0);
  expect(see().robot.hand).not.toEqual(see(true).robot.hand);
});

test("a delayed action takes effect two steps late, and the robot stands still until then", () => {
  const episode = new RunningEpisode(started(under("delay")), { actionSpace: "joint_position" });
  const { joints } = episode.observe().robot;
  const chosen = [0, 1, 2, 3].map((step) => [joints[0] + 0.01 * (step + 1), ...joints.slice(1), 0]);
  for (const action of chosen) episode.step(action);
  const still = [...joints, 0];
  expect(episode.recording().steps.map(({ action }) => action)).toEqual([
    still,
    still,
    chosen[0],
    chosen[1],
    undefined,
  ]);
});
