// One random attempt at a layout, checked by geometry alone, with no physics.

import { project } from "../../sim/camera.ts";
import { jointPose } from "../../sim/joints.ts";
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
import { outerArea, workArea } from "../../sim/robot/work-area.ts";
import { extent } from "../../sim/shapes.ts";
import type { WorldSpec } from "../../sim/spec.ts";
import { verbOf } from "../goals/verbs/index.ts";
import { isLying, LAID_DOWN, lyingFootprint } from "../lying.ts";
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
import { handleEnds, isSmall, overlongAxis, type Place, placeOf } from "../places.ts";
import { between, type Random } from "../random.ts";
import { isArticulated, type SceneObject, targetIn } from "../scene.ts";
import { kindOf, type TaskObject } from "../task/task.ts";
import type { Assembly } from "./assemble.ts";
import { standingPose } from "./standing-pose.ts";
import { inFrame, inReach, inWorkArea, isOnTable, referenceCamera } from "./workspace.ts";

const TRIES_PER_OBJECT = 100;
/** Objects start this far above what they will rest on. */
const DROP = 0.0005;
/** The gap between objects that start in one container. */
const PACKED_GAP = 0.004;
/** The widest gap that an extra object needs. */
const EXTRA_GAP = 0.03;
/** Pixels between a footprint and the edge of the main image, into which a tall object leans. */
const FRAME_MARGIN = 6;
/** A drawer, box or carton faces the main camera to within this angle, so that its front and rows are easy to see. */
export const MAX_FACING_ANGLE = 0.2;
/** A drawer or lid that starts open is this share of the way out. */
const START_OPEN_SHARE = 0.97;

/** Room for the fingers past a handle. */
const HANDLE_ROOM = 0.03;

/** The area of the table that an object needs: for a drawer or lid, also the room that it opens into. */
export function occupiedArea(object: SceneObject, spec: WorldSpec, pose: Pose): Footprint {
  const { solids, pose: start } = spec.bodies[object.body];
  if (isLying(start) && isLying(pose)) return lyingFootprint(solids, pose);
  if (!isArticulated(object)) return footprint(object.outline, pose);
  const [half, side] = halfSize(object.outline);
  const ends = handleEnds(object, spec, at(ORIGIN)).map(([x]) => x);
  const [back, front] = [Math.min(-half, ...ends), Math.max(half, Math.max(...ends) + HANDLE_ROOM)];
  return footprint(rectangle(front - back, 2 * side), compose(pose, at([(front + back) / 2, 0, 0])));
}

/** Points around a footprint's edge: its corners, or the ends of a circle's diameters. */
function edgePoints({ outline, pose }: Footprint): Vec3[] {
  const [x, y] = halfSize(outline);
  const signs =
    outline.type === "circle"
      ? [
          [1, 0],
          [-1, 0],
          [0, 1],
          [0, -1],
        ]
      : [
          [1, 1],
          [1, -1],
          [-1, 1],
          [-1, -1],
        ];
  return signs.map(([i, j]) => toWorld(pose, [i * x, j * y, 0]));
}

class Layout {
  readonly poses: Pose[];
  /** The areas that are occupied already, for each supporting body. */
  readonly #taken = new Map<number | "table", Footprint[]>();
  readonly #spec: WorldSpec;
  random: Random;

  constructor(spec: WorldSpec, random: Random) {
    this.#spec = spec;
    this.#taken.set("table", [footprint(circle(spec.robot.base.radius), at(ORIGIN))]);
    this.random = random;
    this.poses = spec.bodies.map((body) => body.pose);
  }

  /** Samples poses until one is allowed and keeps `gap` from the others on its support. */
  #tryPlace(
    object: SceneObject,
    entry: TaskObject,
    support: number | "table",
    gap: number,
    sample: (attempt: number) => Pose,
    allowed: (area: Footprint, pose: Pose) => boolean,
  ): boolean {
    const others = this.#taken.get(support) ?? [];
    for (let attempt = 0; attempt < TRIES_PER_OBJECT; attempt++) {
      const sampled = sample(attempt);
      const floorPose = entry.yaw === undefined ? sampled : at(sampled.position, aboutZ(entry.yaw));
      const posture = at(ORIGIN, entry.lying ? LAID_DOWN : undefined);
      const { solids, mass } = this.#spec.bodies[object.body];
      const area = entry.lying
        ? lyingFootprint(solids, compose(floorPose, posture))
        : occupiedArea(object, this.#spec, floorPose);
      if (others.some((other) => gapBetween(area, other) < gap) || !allowed(area, floorPose)) continue;
      // A mat is rooted in the table.
      const bottom = object.kind === "mat" ? 0 : extent(solids, posture, UP)[0];
      const pose = compose(floorPose, at([0, 0, (mass === null ? 0 : DROP) - bottom], posture.orientation));
      this.poses[object.body] = pose;
      for (const { body } of object.movingParts) {
        const { joint } = this.#spec.bodies[body];
        if (joint) this.poses[body] = compose(pose, jointPose(joint, entry.open ? START_OPEN_SHARE : 0));
      }
      this.#taken.set(support, [...others, area]);
      return true;
    }
    return false;
  }

  #heading(facesCamera: boolean): number {
    return (facesCamera ? MAX_FACING_ANGLE : Math.PI) * between(this.random, -1, 1);
  }

  /** With `outside`, it goes outside the usual work area. */
  onTable(object: SceneObject, entry: TaskObject, gap: number, outside: boolean): boolean {
    // A carton's rows and columns count as the main camera sees them.
    const front = (object.parts && this.#spec.frontHeading) ?? 0;
    if (entry.at) {
      const position: Vec3 = [...entry.at, 0];
      return this.#tryPlace(
        object,
        entry,
        "table",
        0,
        () => at(position, aboutZ(front)),
        // A drawer may open over the edge.
        (area) =>
          (isArticulated(object) ? [position] : edgePoints(area)).every((point) =>
            isOnTable(this.#spec, point),
          ),
      );
    }
    const camera = referenceCamera(this.#spec);
    const { x, y } = (outside ? outerArea : workArea)(this.#spec.robot);
    const sample = (): Pose =>
      at(
        [between(this.random, x[0], x[1]), between(this.random, y[0], y[1]), 0],
        aboutZ(front + this.#heading(isArticulated(object) || object.parts !== undefined)),
      );
    return this.#tryPlace(
      object,
      entry,
      "table",
      gap,
      sample,
      (area, pose) =>
        inReach(this.#spec.robot, pose.position) &&
        inWorkArea(this.#spec.robot, pose.position) !== outside &&
        edgePoints(area).every(
          (point) => isOnTable(this.#spec, point) && inFrame(project(camera, point), FRAME_MARGIN),
        ),
    );
  }

  /** Stands an object on either end, as a spoon stands in a mug. Nothing else starts in there with it. */
  #standIn(object: SceneObject, { body, frame, region }: Place, axis: Vec3): boolean {
    if (this.#taken.has(body)) return false;
    const topEnd = scale(axis, this.random() < 0.5 ? 1 : -1);
    const turned = compose(frame, at(ORIGIN, aboutZ(this.#heading(false))));
    this.poses[object.body] = compose(
      turned,
      standingPose(this.#spec.bodies[object.body].solids, topEnd, region),
    );
    this.#taken.set(body, [footprint(region.outline, frame)]);
    return true;
  }

  inPlace(object: SceneObject, entry: TaskObject, place: Place): boolean {
    const { body, frame, region, direct } = place;
    const isRound = entry.start?.relation === "in" && !direct && region.outline.type === "circle";
    const axis = isRound && overlongAxis({ spec: this.#spec }, object.body, place);
    if (axis && axis[2] === 0) return this.#standIn(object, place, axis);
    const [x, y] = halfSize(region.outline);
    // In a drawer or box objects lie lengthwise, and as near the middle as they can, or the hand would not get at them.
    const cramped =
      this.#spec.bodies.some(({ joint }, i) => joint && (i === body || joint.parent === body)) && !direct;
    // An object too large to lie within its place is centred on it, as one cube is on another.
    const centred = direct
      ? outerRadius(object.outline) > Math.min(x, y) || isSmall(place)
      : Math.max(...halfSize(object.outline)) > Math.max(x, y);
    const spread = (attempt: number, most: number): number =>
      (cramped ? attempt / TRIES_PER_OBJECT : 1) * between(this.random, -most, most);
    const sample = (attempt: number): Pose =>
      centred
        ? compose(frame, at([0, 0, region.floor]))
        : compose(
            frame,
            at([spread(attempt, x), spread(attempt, y), region.floor], aboutZ(this.#heading(cramped))),
          );
    const fits = (area: Footprint): boolean =>
      centred ||
      edgePoints(area).every((point) => depthInside(region.outline, toLocal(frame, point)) > PACKED_GAP);
    return this.#tryPlace(object, entry, body, PACKED_GAP, sample, fits);
  }
}

export interface LayoutOptions {
  /** Metres between objects on the table. */
  gap: number;
  /** Objects from this index on are distractors. They are placed last, with their own random stream, so the others do not move. */
  extras?: { from: number; random: Random };
  /** The objects that goals move, press or turn are placed outside the usual work area, where there is room. */
  unseenPositions?: boolean;
}

/** Each body's pose, or a message that says which object found no room. */
export function arrange(
  { task, scene, groups }: Assembly,
  random: Random,
  { gap, extras, unseenPositions }: LayoutOptions,
): Pose[] | string {
  const { objects, world } = scene;
  const layout = new Layout(world, random);
  const depth = ({ start }: TaskObject): number => (start ? 1 + depth(task.objects[start.destination]) : 0);
  const queue = task.objects
    .flatMap((entry, i) =>
      groups[i].map((object) => ({
        entry,
        object: objects[object],
        extra: i >= (extras?.from ?? Infinity),
        moved: task.goals.some(
          (goal) =>
            goal.object === i &&
            (["object", "nothing"].includes(verbOf(goal).grasps) || kindOf(task, entry).control),
        ),
      })),
    )
    .sort(
      (a, b) =>
        Number(a.extra) - Number(b.extra) ||
        depth(a.entry) - depth(b.entry) ||
        Number(!a.entry.at) - Number(!b.entry.at) ||
        outerRadius(b.object.outline) - outerRadius(a.object.outline),
    );
  const onOwnTable =
    task.table || task.cameras?.main
      ? ` that is within reach (${world.robot.reach.join(" to ")} m), in the main camera's view and on the table (x ${world.table.x.join(" to ")}, y ${world.table.y.join(" to ")})`
      : "";
  for (const { entry, object, extra, moved } of queue) {
    if (extra && extras) layout.random = extras.random;
    const placed = entry.start
      ? layout.inPlace(object, entry, placeOf(objects, world, layout.poses, targetIn(groups, entry.start)))
      : (unseenPositions && moved && layout.onTable(object, entry, gap, true)) ||
        layout.onTable(object, entry, extra ? Math.min(gap, EXTRA_GAP) : gap, false);
    if (!placed)
      return `there is no room for "${object.name}"${entry.start ? ` ${entry.start.relation} "${task.objects[entry.start.destination].name}", where objects start side by side on the floor` : onOwnTable}`;
  }
  return layout.poses;
}
