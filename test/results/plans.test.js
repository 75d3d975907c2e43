import { expect, test } from "vitest";
import { packKey } from "../../harness/benchmarks/datasets/keys.ts";
import { View } from "../../harness/benchmarks/datasets/view.ts";
import { derivePlan } from "../../harness/benchmarks/plans/derive.ts";
import { layoutOf, toActions } from "../../harness/benchmarks/plans/grounded.ts";
import { judgePlan } from "../../harness/benchmarks/plans/judge.ts";
import { onTableAt, startOf } from "../../harness/benchmarks/plans/moves.ts";
import { solves } from "../../harness/benchmarks/plans/symbolic.ts";
import { reward } from "../../harness/benchmarks/reward.ts";
import { fromBox } from "../../policies/vlm/coordinates.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { handledBody } from "../../scenes/scene.ts";
import { add, at } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { builtIn, started } from "../support/scenes.js";

const sceneOf = (task) => placeScene(builtIn(task), 0);
const put = (object, to) => ({ verb: "put", object, to });
const movesFor = ({ goals }) =>
  goals.map(({ verb, objects: [object], relation, destination }) =>
    verb === "put" ? put(object, { relation, destination }) : { verb, object },
  );

function keyOf(scene, moves) {
  const layout = layoutOf(scene, new View(scene, started(scene).trueState, new Rasteriser(scene.world)));
  return { ...layout, reference: toActions(layout, moves) };
}

/** Each event takes an object to a pose, in the hand or not. */
function episodeOf(scene, events) {
  const idle = { robot: { grasping: false }, contacts: [[], []] };
  let bodies = startOf(scene);
  const steps = [{ ...idle, bodies }];
  for (const { object, pose, carried = true } of events) {
    const body = handledBody(scene.objects[object]);
    if (carried) steps.push({ robot: { grasping: true }, contacts: [[body], [body]], bodies });
    bodies = bodies.with(body, pose);
    if (!carried) steps.push({ ...idle, bodies, disturbed: object });
    steps.push(...Array(5).fill({ ...idle, bodies }));
  }
  return { scene, steps, controlHz: 20 };
}

const poseOf = (scene, object) => startOf(scene)[handledBody(scene.objects[object])];
const onto = (scene, object, destination) => ({
  object,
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
  const key = keyOf(scene, [put(aside.object, onTableAt([0.75, 0, 0])), second]);
  expect(judgePlan(key, key.reference).success).toBe(true);
  for (const box of [
    [107, 0, 117, 4],
    [5000, 100, 5010, 110],
  ])
    expect(judgePlan(key, key.reference.with(1, { verb: "place", box })).success).toBe(false);
});

test("a move that was undone is left out, when another object has taken its place", () => {
  const scene = sceneOf("two-cubes-on-tray");
  const [{ objects: cubes, destination: tray }] = scene.goals;
  const episode = episodeOf(scene, [
    onto(scene, cubes[0], tray),
    { object: cubes[0], pose: poseOf(scene, cubes[0]), carried: false },
    onto(scene, cubes[1], tray),
    onto(scene, cubes[2], tray),
  ]);
  expect(derivePlan(episode)?.map(({ object }) => object)).toEqual(cubes.slice(1));
});

test("a needless move that no plan could have does not cost the episode its plan", () => {
  const scene = sceneOf("two-cubes-on-tray");
  const [{ objects: cubes, destination: tray }] = scene.goals;
  const episode = episodeOf(scene, [
    onto(scene, cubes[0], tray),
    { object: tray, pose: poseOf(scene, tray) },
    onto(scene, cubes[1], tray),
  ]);
  expect(derivePlan(episode)?.map(({ object }) => object)).toEqual(cubes.slice(0, 2));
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
  const everything = key.objects.flatMap((object) => key.objects.map((place) => [object, place]));
  const honest = await earned([0, 2].map((i) => key.reference.slice(i, i + 2).map(({ box }) => box)));
  expect(honest).toBeCloseTo(1 / 3);
  expect(await earned(everything)).toBeLessThan(honest / 2);
});
