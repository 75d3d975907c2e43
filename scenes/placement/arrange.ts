// One seeded attempt at a layout, by geometry alone.
import { project } from "../../sim/camera.ts";
import {
  aboutZ,
  at,
  compose,
  ORIGIN,
  type Pose,
  scale,
  toLocal,
  toWorld,
  UP,
  type Vec3,
} from "../../sim/pose.ts";
import { extent } from "../../sim/shapes.ts";
import type { WorldSpec } from "../../sim/spec.ts";
import {
  circle,
  depthInside,
  type Footprint,
  footprint,
  gapBetween,
  halfSize,
  outerRadius,
  rectangle,
} from "../outline.ts";
import { type Place, placeOf } from "../places.ts";
import { between, type Random } from "../random.ts";
import type { Thing } from "../scene.ts";
import type { Task, TaskObject } from "../task/task.ts";
import type { Assembly } from "./assemble.ts";
import { inFrame, inReach, referenceCamera, WORK_AREA } from "./workspace.ts";

const TRIES_PER_THING = 100;
/** Things start this far above what they will rest on. */
const DROP = 0.0005;
/** The gap between things that start in one container. */
const PACKED_GAP = 0.004;
const ROBOT_BASE: Footprint = footprint(circle(0.14), at(ORIGIN));
/** Pixels between a footprint and the edge of the main image, into which a tall thing leans. */
const FRAME_MARGIN = 6;
/** A drawer faces the main camera to within this angle, so that its front is seen. */
const FACING = 0.2;
/** A drawer that starts open is this share of the way out. */
const STARTS_OPEN = 0.97;

/** What a thing needs of the table: for a drawer, also the room that it opens into. */
export function claimOf(thing: Thing, spec: WorldSpec, pose: Pose): Footprint {
  const { joint } = spec.bodies[thing.body];
  if (!joint || !thing.handle) return footprint(thing.outline, pose);
  const [back, half] = halfSize(thing.outline);
  const front = thing.handle[0] + joint.travel + 0.03;
  return footprint(rectangle(back + front, 2 * half), compose(pose, at([(front - back) / 2, 0, 0])));
}

/** Points around a footprint's edge: its corners, or the ends of a circle's diameters. */
function rim({ outline, pose }: Footprint): Vec3[] {
  const [x, y] = halfSize(outline);
  const local: Vec3[] =
    outline.type === "circle"
      ? [
          [x, 0, 0],
          [-x, 0, 0],
          [0, y, 0],
          [0, -y, 0],
        ]
      : [
          [x, y, 0],
          [x, -y, 0],
          [-x, y, 0],
          [-x, -y, 0],
        ];
  return local.map((point) => toWorld(pose, point));
}

class Layout {
  readonly poses: Pose[];
  /** What is taken already, by the body that it rests on. */
  readonly #taken = new Map<number | "table", Footprint[]>([["table", [ROBOT_BASE]]]);
  readonly #spec: WorldSpec;
  readonly #random: Random;

  constructor(spec: WorldSpec, random: Random) {
    this.#spec = spec;
    this.#random = random;
    this.poses = spec.bodies.map((body) => body.pose);
  }

  /** Tries drawn poses until one is allowed and keeps `gap` from the others on its support. */
  #settle(
    thing: Thing,
    object: TaskObject,
    support: number | "table",
    gap: number,
    draw: () => Pose,
    allowed: (print: Footprint, pose: Pose) => boolean,
  ): boolean {
    const others = this.#taken.get(support) ?? [];
    for (let attempt = 0; attempt < TRIES_PER_THING; attempt++) {
      const floorPose = draw();
      const print = claimOf(thing, this.#spec, floorPose);
      if (others.some((other) => gapBetween(print, other) < gap) || !allowed(print, floorPose)) continue;
      const { solids, mass } = this.#spec.bodies[thing.base];
      const pose = compose(
        floorPose,
        at([0, 0, (mass === null ? 0 : DROP) - extent(solids, at(ORIGIN), UP)[0]]),
      );
      this.poses[thing.base] = pose;
      const { joint } = this.#spec.bodies[thing.body];
      if (joint)
        this.poses[thing.body] = compose(
          pose,
          at(scale(joint.axis, object.open ? STARTS_OPEN * joint.travel : 0)),
        );
      this.#taken.set(support, [...others, print]);
      return true;
    }
    return false;
  }

  #heading(squared: boolean): number {
    return (squared ? FACING : Math.PI) * between(this.#random, -1, 1);
  }

  onTable(thing: Thing, object: TaskObject, gap: number): boolean {
    if (object.at) {
      const position: Vec3 = [...object.at, 0];
      return this.#settle(
        thing,
        object,
        "table",
        0,
        () => at(position, aboutZ(0)),
        () => true,
      );
    }
    const camera = referenceCamera(this.#spec);
    const draw = (): Pose =>
      at(
        [between(this.#random, ...WORK_AREA.x), between(this.#random, ...WORK_AREA.y), 0],
        aboutZ(this.#heading(thing.handle !== undefined)),
      );
    return this.#settle(
      thing,
      object,
      "table",
      gap,
      draw,
      (print, pose) =>
        inReach(pose.position) && rim(print).every((point) => inFrame(project(camera, point), FRAME_MARGIN)),
    );
  }

  inPlace(thing: Thing, object: TaskObject, { body, frame, region, direct }: Place): boolean {
    const [x, y] = halfSize(region.outline);
    // In a drawer things lie lengthwise, or the palm would meet the cabinet when the hand takes them.
    const inDrawer = this.#spec.bodies[body].joint !== undefined;
    // A thing too large to lie within its place is centred on it, as one cube is on another.
    const centred = direct
      ? outerRadius(thing.outline) > Math.min(x, y)
      : Math.max(...halfSize(thing.outline)) > Math.max(x, y);
    const draw = (): Pose =>
      centred
        ? compose(frame, at([0, 0, region.floor]))
        : compose(
            frame,
            at(
              [between(this.#random, -x, x), between(this.#random, -y, y), region.floor],
              aboutZ(this.#heading(inDrawer)),
            ),
          );
    const fits = (print: Footprint): boolean =>
      centred || rim(print).every((point) => depthInside(region.outline, toLocal(frame, point)) > PACKED_GAP);
    return this.#settle(thing, object, body, PACKED_GAP, draw, fits);
  }
}

/** Each body's pose, with `gap` between the things on the table, or else the thing that found no room. */
export function arrange(
  task: Task,
  { scene, groups }: Assembly,
  random: Random,
  gap: number,
): Pose[] | Thing {
  const { things, world } = scene;
  const layout = new Layout(world, random);
  const depth = ({ start }: TaskObject): number => (start ? 1 + depth(task.objects[start.object]) : 0);
  const queue = task.objects
    .flatMap((object, i) => groups[i].map((thing) => ({ object, thing: things[thing] })))
    .sort(
      (a, b) =>
        depth(a.object) - depth(b.object) ||
        Number(!a.object.at) - Number(!b.object.at) ||
        outerRadius(b.thing.outline) - outerRadius(a.thing.outline),
    );
  for (const { object, thing } of queue) {
    const { start } = object;
    const placed = start
      ? layout.inPlace(
          thing,
          object,
          placeOf(things, world, layout.poses, start.relation, groups[start.object][0]),
        )
      : layout.onTable(thing, object, gap);
    if (!placed) return thing;
  }
  return layout.poses;
}
