import { expect, test } from "vitest";
import { packKey } from "../../harness/benchmarks/datasets/keys.ts";
import { View } from "../../harness/benchmarks/datasets/view.ts";
import { derivePlan } from "../../harness/benchmarks/plans/derive.ts";
import { layoutOf, toActions } from "../../harness/benchmarks/plans/grounded.ts";
import { judgePlan } from "../../harness/benchmarks/plans/judge.ts";
import { onTableAt, startOf } from "../../harness/benchmarks/plans/moves.ts";
import { solves } from "../../harness/benchmarks/plans/tabletop.ts";
import { reward } from "../../harness/benchmarks/reward.ts";
import { fromBox } from "../../policies/vlm/coordinates.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { add, at } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { builtIn, started } from "../support/scenes.js";

const sceneOf = (task) => placeScene(builtIn(task), 0);
const put = (thing, to) => ({ verb: "put", thing, to });
const movesFor = ({ goals }) =>
  goals.map(({ verb, things: [thing], relation, destination }) =>
    verb === "put" ? put(thing, { relation, destination }) : { verb, thing },
  );

function keyOf(scene, moves) {
  const layout = layoutOf(scene, new View(scene, started(scene).moment, new Rasteriser(scene.world)));
  return { ...layout, reference: toActions(layout, moves) };
}

/** Each event takes a thing to a pose, in the hand or not. */
function episodeOf(scene, events) {
  const idle = { robot: { grasping: false }, contacts: [[], []] };
  let bodies = startOf(scene);
  const steps = [{ ...idle, bodies }];
  for (const { thing, pose, carried = true } of events) {
    const { body } = scene.things[thing];
    if (carried) steps.push({ robot: { grasping: true }, contacts: [[body], [body]], bodies });
    bodies = bodies.with(body, pose);
    if (!carried) steps.push({ ...idle, bodies, disturbed: thing });
    steps.push(...Array(5).fill({ ...idle, bodies }));
  }
  return { scene, steps, controlHz: 20 };
}

const poseOf = (scene, thing) => startOf(scene)[scene.things[thing].body];
const onto = (scene, thing, destination) => ({
  thing,
  pose: at(add(poseOf(scene, destination).position, [0, 0, 0.027])),
});

test("a closed lid does not lie on what is in its box", () => {
  const scene = sceneOf("box-fetch");
  expect(solves(scene, movesFor(scene))).toBe(true);
  expect(solves(scene, movesFor(scene).slice(1))).toBe(false);
});

test("a place beyond the table's edge is not on the table", () => {
  const scene = sceneOf("unstack");
  const [aside, second] = movesFor(scene);
  const key = keyOf(scene, [put(aside.thing, onTableAt([0.75, 0, 0])), second]);
  expect(judgePlan(key, key.reference).success).toBe(true);
  for (const box of [
    [107, 0, 117, 4],
    [5000, 100, 5010, 110],
  ])
    expect(judgePlan(key, key.reference.with(1, { verb: "place", box })).success).toBe(false);
});

test("a move that was undone is left out, when another thing has taken its place", () => {
  const scene = sceneOf("two-cubes-on-tray");
  const [{ things: cubes, destination: tray }] = scene.goals;
  const episode = episodeOf(scene, [
    onto(scene, cubes[0], tray),
    { thing: cubes[0], pose: poseOf(scene, cubes[0]), carried: false },
    onto(scene, cubes[1], tray),
    onto(scene, cubes[2], tray),
  ]);
  expect(derivePlan(episode)?.map(({ thing }) => thing)).toEqual(cubes.slice(1));
});

test("a needless move that no plan could have does not cost the episode its plan", () => {
  const scene = sceneOf("two-cubes-on-tray");
  const [{ things: cubes, destination: tray }] = scene.goals;
  const episode = episodeOf(scene, [
    onto(scene, cubes[0], tray),
    { thing: tray, pose: poseOf(scene, tray) },
    onto(scene, cubes[1], tray),
  ]);
  expect(derivePlan(episode)?.map(({ thing }) => thing)).toEqual(cubes.slice(0, 2));
  expect(derivePlan({ ...episode, steps: episode.steps.slice(0, -6) })).toBeUndefined();
});

test("a plan that takes everything everywhere earns less than an honest half of one", async () => {
  const scene = sceneOf("sort-three");
  const key = keyOf(scene, movesFor(scene));
  const packed = packKey({ kind: "grounded-plans", side: 224, ...key });
  const earned = (pairs) =>
    reward(
      packed,
      JSON.stringify(
        pairs.map((boxes) => {
          const [object, destination] = boxes.map((box) => fromBox(box, "xy-1000", 224));
          return { step: "put the thing in the place", object, destination };
        }),
      ),
    );
  const everything = key.things.flatMap((thing) => key.things.map((place) => [thing, place]));
  const honest = await earned([0, 2].map((i) => key.reference.slice(i, i + 2).map(({ box }) => box)));
  expect(honest).toBeCloseTo(1 / 3);
  expect(await earned(everything)).toBeLessThan(honest / 2);
});
