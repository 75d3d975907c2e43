// A plan as boxes on the first frame, and back. A box names the object that is seen there, wherever that has moved since.

import { spotBox } from "../../../policies/boxes.ts";
import type { Box } from "../../../policies/parts.ts";
import { centreOf } from "../../../policies/prompt.ts";
import { halfSize } from "../../../scenes/outline.ts";
import { referenceCamera } from "../../../scenes/placement/workspace.ts";
import { placeOf } from "../../../scenes/places.ts";
import { holderOf, isArticulated, type Scene, sameTarget, type Target } from "../../../scenes/scene.ts";
import { project, unprojectToHeight } from "../../../sim/camera.ts";
import { toWorld } from "../../../sim/pose.ts";
import type { View } from "../datasets/view.ts";
import { type Move, onTableAt, type Site, startOf, targetsOf } from "./moves.ts";

export const VERBS = ["grasp", "place", "open", "close"] as const;

/** Boxes are in pixels of the main image at 224 x 224. */
export interface GroundedAction {
  verb: (typeof VERBS)[number];
  box: Box;
}

/** A scene, and what its first frame shows where. */
export interface Layout {
  scene: Scene;
  /** The box around each object, occluded parts included. Null if it is out of the frame. */
  objects: (Box | null)[];
  places: { target: Target; box: Box }[];
}

/** A predicted box matches an object from this intersection over union. */
const LEAST_IOU = 0.5;

const areaOf = ([left, top, right, bottom]: Box): number =>
  Math.max(0, right - left) * Math.max(0, bottom - top);

function iou(a: Box, b: Box): number {
  const shared = areaOf([
    Math.max(a[0], b[0]),
    Math.max(a[1], b[1]),
    Math.min(a[2], b[2]),
    Math.min(a[3], b[3]),
  ]);
  return shared > 0 ? shared / (areaOf(a) + areaOf(b) - shared) : 0;
}

/** The box around a place's floor. */
function floorBox(scene: Scene, target: Target): Box {
  const { frame, region } = placeOf(scene.objects, scene.world, startOf(scene), target);
  const [x, y] = halfSize(region.outline);
  const corners = [-x, x].flatMap((across) =>
    [-y, y].map((along) =>
      project(referenceCamera(scene.world), toWorld(frame, [across, along, region.floor])),
    ),
  );
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** `view` is of the first frame. */
export function layoutOf(scene: Scene, view: View): Layout {
  const objects = scene.objects.map((_, object) => view.visibility(object, "main").box ?? null);
  const places = scene.objects.flatMap((each, object) =>
    targetsOf(scene, object).flatMap((target) => {
      // A cabinet has two places: what shows of its drawer, and its top.
      const cabinet = holderOf(each) !== each.body;
      const box =
        target.part || (cabinet && target.relation === "on")
          ? floorBox(scene, target)
          : cabinet
            ? view.shownOf(object)
            : objects[object];
      return box && objects[object] ? [{ target, box }] : [];
    }),
  );
  return { scene, objects, places };
}

/** Moves as actions, each with the name of what its box is around. Undefined if one of those is out of the frame. */
export function toActions(
  { scene, objects, places }: Layout,
  moves: readonly Move[],
): (GroundedAction & { object: string })[] | undefined {
  const placeBox = (target: Target): Box | undefined =>
    places.find((place) => sameTarget(place.target, target))?.box;
  const actions = moves.flatMap((move) => {
    const { object } = move;
    const { label } = scene.objects[object];
    if (move.verb !== "put")
      return { verb: move.verb, object: label, box: placeBox({ relation: "in", destination: object }) };
    const { to } = move;
    const name = to.destination === "table" ? "table" : scene.objects[to.destination].label;
    return [
      { verb: "grasp", object: label, box: objects[object] },
      {
        verb: "place",
        object: to.part ? `${to.part} of the ${name}` : name,
        box: to.spot ? spotBox(scene.world, scene.objects[object], to.spot) : placeBox(to),
      },
    ];
  });
  return actions.every(({ box }) => box) ? (actions as (GroundedAction & { object: string })[]) : undefined;
}

/** Among the candidates that contain a box's centre, the one with the highest IoU. */
function bestMatch<T>(
  box: Box,
  candidates: readonly (readonly [T, Box | null])[],
): { found: T; overlap: number } | undefined {
  const [x, y] = centreOf(box);
  return candidates
    .flatMap(([found, other]) =>
      other && x >= other[0] && x <= other[2] && y >= other[1] && y <= other[3]
        ? [{ found, overlap: iou(box, other), area: areaOf(other) }]
        : [],
    )
    .sort((a, b) => b.overlap - a.overlap || a.area - b.area)
    .at(0);
}

/** What an action's box names. A grasp's is `loose` if only its centre is right. */
export type ResolvedAction =
  { verb: "grasp" | "open" | "close"; object?: number; loose?: boolean } | { verb: "place"; site: Site };

export function resolveActions(
  { scene, objects, places }: Layout,
  actions: readonly GroundedAction[],
): ResolvedAction[] {
  let held: number | undefined;
  return actions.map(({ verb, box }): ResolvedAction => {
    if (verb === "place") {
      const others = places.filter(({ target }) => target.destination !== held);
      const target = bestMatch(
        box,
        others.map((place) => [place.target, place.box]),
      )?.found;
      return {
        verb,
        site: target ?? onTableAt(unprojectToHeight(referenceCamera(scene.world), centreOf(box), 0)),
      };
    }
    const fitting = [...objects.entries()].filter(
      ([object]) => (verb === "grasp") === !isArticulated(scene.objects[object]),
    );
    const { found: object, overlap = 0 } = bestMatch(box, fitting) ?? {};
    held = object;
    return { verb, object, loose: verb === "grasp" && overlap < LEAST_IOU };
  });
}

/** A grasp and the place after it make one move. Any other grasp or place makes none, nor does a box around nothing. */
export function movesOf(readings: readonly ResolvedAction[]): Move[] {
  return readings.flatMap((reading, i): Move[] => {
    if (reading.verb === "place") return [];
    const [{ verb, object }, next] = [reading, readings.at(i + 1)];
    if (object === undefined) return [];
    if (verb !== "grasp") return [{ verb, object }];
    return next?.verb === "place" ? [{ verb: "put", object, to: next.site }] : [];
  });
}
