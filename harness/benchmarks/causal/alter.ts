// Adds a question's objects to a recorded scene. A recorded object stays where it was, unless it is in the way of an added one or looks like it.
import type { ColorName } from "../../../scenes/catalogue/colors.ts";
import { gapBetween } from "../../../scenes/outline.ts";
import { arrange, occupiedArea } from "../../../scenes/placement/arrange.ts";
import { type Assembly, assemble } from "../../../scenes/placement/assemble.ts";
import { withPoses } from "../../../scenes/placement/place.ts";
import { between, type Random } from "../../../scenes/random.ts";
import { bodiesOf, type Scene } from "../../../scenes/scene.ts";
import type { Task, TaskObject } from "../../../scenes/task/task.ts";
import {
  aboutZ,
  add,
  at,
  compose,
  fromRotationVector,
  invert,
  multiply,
  type Pose,
  UP,
  type Vec3,
} from "../../../sim/pose.ts";
import { extent } from "../../../sim/shapes.ts";
import { startOf, targetsUnder } from "../plans/moves.ts";
import type { AddedObject } from "./scene-edit.ts";

/** Metres between objects on the table, which leaves the open hand room. */
const GAP = 0.04;
/** This many layouts that fit are compared, and the one that keeps the most recorded objects is used. */
const LAYOUTS = 6;
const MOST_TRIES = 150;
const DROP = 0.0005;
/** A heap is layers of four cubes of 4 cm. They are chequered, in colours that no added object has, or they would look like one. */
const HEAP = { colors: ["brown", "grey"] as ColorName[], pitch: 0.0402, floor: 0.006 };
/** `shift` and `turn` bound the noise on the pose of a whole stack, and `own` the further shift of each object in it. */
const JITTER = { shift: 0.005, turn: 0.06, own: 0.001 };

/** Two objects of one line and one colour could be taken for each other. A scoop's handle is a block. */
const LOOK_ALIKES = [
  "cube block book die soap sponge napkin coaster scoop",
  "ball egg tangerine lemon lime peach potato apple pear paper",
  "can cup jar bottle candle milk battery",
  "tray plate basket bin bowl pot carton box drawer",
].map((line) => line.split(" "));

const lookAlike = (a: string, b: string): boolean =>
  LOOK_ALIKES.some((kinds) => kinds.includes(a) && kinds.includes(b));

/** The added objects alone, with the recorded table, light and cameras. */
function assemblyOf(recorded: Scene, additions: readonly AddedObject[]): Assembly {
  const kinds: Task["kinds"] = new Map();
  const entries = additions.map(({ kind, color, start, open = false, size }, i): TaskObject => {
    const name = `prop ${i + 1}`;
    if (size)
      kinds.set(name, {
        mass: 0.08,
        color,
        shapes: { solid: { type: "box", size } },
      });
    return { name, kind: size ? name : kind, color, count: 1, open, start };
  });
  const { task: id, seed, instruction } = recorded;
  const assembly = assemble(
    { id, family: "", instruction, kinds, objects: entries, goals: [], order: "any", source: "" },
    seed,
  );
  const { scene } = assembly;
  const objects = scene.objects.map((object, i) => ({
    ...object,
    kind: additions[i].kind,
    label: additions[i].label,
  }));
  return {
    ...assembly,
    scene: { ...scene, objects, world: { ...recorded.world, bodies: scene.world.bodies } },
  };
}

/** A scene with some of another scene's objects added. */
function joined(scene: Scene, other: Scene, chosen: readonly number[]): Scene {
  const added = chosen.map((object) => other.objects[object]);
  const indices = added.flatMap(bodiesOf);
  const now = (body: number): number => scene.world.bodies.length + indices.indexOf(body);
  const bodies = indices.map((i) => {
    const { joint, ...body } = other.world.bodies[i];
    return joint ? { ...body, joint: { ...joint, parent: now(joint.parent) } } : body;
  });
  return {
    ...scene,
    objects: [
      ...scene.objects,
      ...added.map((object) => ({
        ...object,
        body: now(object.body),
        movingParts: object.movingParts.map((part) => ({ ...part, body: now(part.body) })),
      })),
    ],
    world: { ...scene.world, bodies: [...scene.world.bodies, ...bodies] },
  };
}

function withHeap(scene: Scene, bowl: Pose, count: number): Scene {
  const cubes = assemblyOf(
    scene,
    Array.from({ length: count }, (_, i): AddedObject => {
      const color = HEAP.colors[(i ^ (i >> 1) ^ (i >> 2)) & 1];
      return { kind: "cube", color, label: `${color} cube` };
    }),
  ).scene;
  const poses = cubes.objects.map((_, i) =>
    compose(
      bowl,
      at([
        HEAP.pitch * ((i & 1) - 0.5),
        HEAP.pitch * (((i >> 1) & 1) - 0.5),
        HEAP.floor + DROP + HEAP.pitch * ((i >> 2) + 0.5),
      ]),
    ),
  );
  return joined(scene, withPoses(cubes, poses), [...poses.keys()]);
}

function laidDown({ world, objects }: Scene, object: number, { position: [x, y], orientation }: Pose): Pose {
  const turned = multiply(orientation, fromRotationVector([Math.PI / 2, 0, 0]));
  const [bottom] = extent(world.bodies[objects[object].body].solids, at([0, 0, 0], turned), UP);
  return at([x, y, DROP - bottom], turned);
}

/** For each object, the one on the table that carries it, or itself. */
function rootsOf(scene: Scene): number[] {
  const under = scene.objects.map((_, object) => targetsUnder(scene, startOf(scene), object)[0]?.destination);
  return under.map((_, object) => {
    let root = object;
    for (let depth = 0; typeof under[root] === "number" && depth < under.length; depth++)
      root = under[root] as number;
    return root;
  });
}

/** The recorded objects that can stay beside the added objects, each with all that it carries. */
function keptObjects(recorded: Scene, roots: readonly number[], staged: Scene): number[] {
  const claims = (scene: Scene): ReturnType<typeof occupiedArea>[] =>
    scene.objects.map((object) => occupiedArea(object, scene.world, scene.world.bodies[object.body].pose));
  const [theirs, ours] = [claims(recorded), claims(staged)];
  const barred = recorded.objects.flatMap(({ kind, color, body }, object) =>
    staged.objects.some(
      (each) => each.kind === kind || (each.color === color && lookAlike(each.kind, kind)),
    ) ||
    recorded.world.bodies[body].pose.position[2] < -DROP ||
    ours.some((claim) => gapBetween(claim, theirs[object]) < GAP)
      ? [roots[object]]
      : [],
  );
  return [...roots.keys()].filter((object) => !barred.includes(roots[object]));
}

/** `recorded` has its bodies at the moment to alter. The added objects come first among the objects. Undefined if they do not fit. */
export function alter(recorded: Scene, additions: readonly AddedObject[], random: Random): Scene | undefined {
  const assembly = assemblyOf(recorded, additions);
  const roots = rootsOf(recorded);
  let best: Scene | undefined;
  for (let [tries, layouts] = [0, 0]; tries < MOST_TRIES && layouts < LAYOUTS; tries++) {
    const poses = arrange(assembly, random, { gap: GAP });
    if (typeof poses === "string") continue;
    layouts++;
    const { objects } = assembly.scene;
    for (const [i, { lying }] of additions.entries())
      if (lying) poses[objects[i].body] = laidDown(assembly.scene, i, poses[objects[i].body]);
    const staged = additions.reduce(
      (scene, { heap }, i) => (heap ? withHeap(scene, poses[objects[i].body], heap) : scene),
      withPoses(assembly.scene, poses),
    );
    const whole = joined(staged, recorded, keptObjects(recorded, roots, staged));
    if (whole.objects.length > (best?.objects.length ?? 0)) best = whole;
  }
  return best;
}

/** The scene with a little noise on every pose. */
export function jittered(scene: Scene, random: Random): Scene {
  const poses = startOf(scene);
  const level = (most: number): Vec3 => [between(random, -most, most), between(random, -most, most), 0];
  const moves = scene.objects.map(({ body }) => {
    const { position } = poses[body];
    return compose(
      at(add(position, level(JITTER.shift)), aboutZ(between(random, -JITTER.turn, JITTER.turn))),
      invert(at(position)),
    );
  });
  for (const [object, root] of rootsOf(scene).entries()) {
    const { name } = scene.objects[object];
    // The cubes of a heap touch each other, so they get no shift of their own.
    const isHeaped =
      name.startsWith("prop") && HEAP.colors.some((color) => color === scene.objects[object].color);
    const own = at(level(root === object || isHeaped ? 0 : JITTER.own));
    for (const each of bodiesOf(scene.objects[object]))
      poses[each] = compose(own, compose(moves[root], poses[each]));
  }
  return withPoses(scene, poses);
}
