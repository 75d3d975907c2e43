// The shipped planner and grounding, with their real networks, on first frames.
import { statSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { SHIPPED } from "../../policies/learned/files.ts";
import { openLearnedParts } from "../../policies/learned/index.ts";
import { centreOf } from "../../policies/prompt.ts";
import { observe } from "../../scenes/observation.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { referenceCamera } from "../../scenes/placement/workspace.ts";
import { placeOf } from "../../scenes/places.ts";
import { project } from "../../sim/camera.ts";
import { toWorld } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { builtIn, started } from "../support/scenes.js";

let learned;
beforeAll(async () => {
  learned = await openLearnedParts();
});

/** An observation that throws if anything is read but the instruction and the main picture. */
function firstFrame(id, instruction) {
  const scene = placeScene(builtIn(id), 100);
  const whole = observe(scene, 0, started(scene).trueState, new Rasteriser(scene.world));
  const allowed = {
    instruction: instruction ?? scene.instruction,
    image: (camera, size) => (camera === "main" ? whole.image(camera, size) : expect.unreachable(camera)),
  };
  const observation = new Proxy(allowed, {
    get: (_, key) => allowed[key] ?? expect.unreachable(String(key)),
  });
  const pixelOf = ({ body }) => project(referenceCamera(scene.world), scene.world.bodies[body].pose.position);
  return { scene, observation, pixelOf };
}

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const ground = (grounding, observation, plan, index = 0) =>
  grounding.ground({ observation, plan, index, phase: "reach", age: 0 });
const put = (object, destination, more) => ({
  verb: "put",
  object,
  destination,
  sentence: "a step",
  ...more,
});

test("the planner and the detector together are within 30 MB", () => {
  expect(statSync(SHIPPED.planner).size + statSync(SHIPPED.grounding).size).toBeLessThan(30e6);
});

test.each([
  ["cube-in-bowl", "Could you drop the green cube onto the plate?", ["put the green cube on the plate"]],
  ["cube-in-bowl", "The bowl should hold the ball. Leave the red cube alone.", ["put the ball in the bowl"]],
  [
    "cube-in-bowl",
    "Before you put the ball in the bowl, set the red cube on the plate.",
    ["put the red cube on the plate", "put the ball in the bowl"],
  ],
  ["three-of-five-cubes", "Move 2 cubes to the plate", Array(2).fill("put a cube on the plate")],
  ["egg-in-drawer", "Stow the egg in the drawer.", ["open the drawer", "put the egg in the drawer"]],
  [
    "unstack",
    "I want the blue cube in the bowl.",
    [expect.stringMatching(/cube on the table$/), "put the blue cube in the bowl"],
  ],
  [
    "drawer-fetch",
    "Get the lemon out of the drawer and lay it on the plate.",
    ["open the drawer", "put the lemon on the plate"],
  ],
])(
  "in the scene of %s, the plan for %j follows the words and the picture",
  async (id, instruction, steps) => {
    const plan = await learned.planner.plan(firstFrame(id, instruction).observation);
    expect(plan.map(({ sentence }) => sentence)).toEqual(steps);
  },
);

test("a joint plan marks each of four identical objects once, and a decoupled plan takes one four times", async () => {
  const { scene, observation, pixelOf } = firstFrame("four-napkins");
  const napkins = scene.objects.filter(({ kind }) => kind === "napkin");
  const taken = (steps) =>
    steps.map(({ object }) => napkins.findIndex((each) => apart(pixelOf(each), centreOf(object)) < 5));
  expect(taken(await learned.steps(observation)).sort()).toEqual([0, 1, 2, 3]);
  const decoupled = taken(await learned.decoupledSteps(observation));
  expect(decoupled).toEqual(Array(4).fill(decoupled[0]));
  expect(decoupled[0]).toBeGreaterThanOrEqual(0);
});

test("from names alone, the grounding gives each of several identical objects to one step", async () => {
  const { scene, observation, pixelOf } = firstFrame("four-napkins");
  const [grounding, plan] = [learned.grounding(), Array.from({ length: 4 }, () => put("napkin", "bin"))];
  const marked = [];
  for (const index of plan.keys()) {
    const { point } = await ground(grounding, observation, plan, index);
    marked.push(scene.objects.find((each) => apart(pixelOf(each), point) < 2)?.name);
  }
  expect(marked.sort()).toEqual(scene.objects.flatMap(({ kind, name }) => (kind === "napkin" ? name : [])));
});

test("the grounding finds an egg by its cell, and boxes another cell", async () => {
  const { scene, observation } = firstFrame("move-within-carton");
  const destination = scene.objects.findIndex(({ kind }) => kind === "carton");
  const middleOf = (part, height) => {
    const poses = scene.world.bodies.map(({ pose }) => pose);
    const { frame } = placeOf(scene.objects, scene.world, poses, { relation: "in", destination, part });
    return project(referenceCamera(scene.world), toWorld(frame, [0, 0, height]));
  };
  const step = put("the egg in row 1, column 1", "carton", { part: "row 2 column 3" });
  const { point, box } = await ground(learned.grounding(), observation, [step]);
  expect(apart(point, middleOf("row 1 column 1", 0.027))).toBeLessThan(3);
  expect(apart(centreOf(box), middleOf("row 2 column 3", 0.006))).toBeLessThan(3);
});

test.each([
  [put("unicorn", "bowl"), /knows no kind of object that "unicorn" could be/],
  [put("red cube", "bowl", { relation: "behind" }), /not trained for a step such as/],
  [{ verb: "open", object: "drawer", sentence: "open the drawer" }, /sees nothing that "drawer" could be/],
])("the step %j is the agent's fault", async (step, message) => {
  const failure = ground(learned.grounding(), firstFrame("cube-in-bowl").observation, [step]);
  await expect(failure).rejects.toMatchObject({
    name: "AgentFault",
    message: expect.stringMatching(message),
  });
});
