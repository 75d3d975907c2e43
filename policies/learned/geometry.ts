// Where detected objects are on the table, by the standard camera and the catalogue's sizes. No calibration is read. If the
// camera has moved a little, all estimates err alike, and a spot still falls on the right pixel.
import { KINDS } from "../../scenes/catalogue/index.ts";
import { depthInside, type Footprint, footprint, halfSize, rectangle } from "../../scenes/outline.ts";
import { referenceCamera } from "../../scenes/placement/workspace.ts";
import { type Place, placeOf } from "../../scenes/places.ts";
import { ON_TABLE } from "../../scenes/scene.ts";
import { type Pixel, project, unprojectToHeight } from "../../sim/camera.ts";
import { aboutZ, at, compose, ORIGIN, toLocal, UP, type Vec3 } from "../../sim/pose.ts";
import { extent } from "../../sim/shapes.ts";
import { standardWorld } from "../../sim/standard-world.ts";
import type { Detection } from "./detector.ts";
import type { Placed } from "./planner-input.ts";
import { CELLS, isLoose } from "./vocabulary.ts";

export const STANDARD_WORLD = standardWorld([]);
const CAMERA = referenceCamera(STANDARD_WORLD);
export const WHOLE_TABLE = placeOf([], STANDARD_WORLD, [], ON_TABLE);

/** A drawer or lid that is further open than this share counts as open. */
const OPEN_SHARE = 0.5;
/** An object whose middle is this much higher than another's lies on it, if it is over it. */
const STACKED = 0.014;
/** By this much a middle may seem to be outside of what it is in or on. */
const SLACK = 0.006;
/** The table that a drawer's handle, or a lid's, needs in front of it. */
const OPENING_ROOM = 0.23;

export const pixelOf = (point: Vec3): Pixel => project(CAMERA, point);
export const pointAt = (pixel: Pixel, height: number): Vec3 => unprojectToHeight(CAMERA, pixel, height);
export const positionOf = (object: Detection): Vec3 =>
  pointAt(object.point, isLoose(object) ? object.height : 0);
export const isOpen = ({ handle }: Detection): boolean | undefined => handle && handle.opening > OPEN_SHARE;

export function footprintOf(object: Detection): Footprint {
  const { outline } = KINDS[object.kind];
  const pose = at(positionOf(object), aboutZ(object.yaw));
  if (!object.handle) return footprint(outline, pose);
  const [x, y] = halfSize(outline);
  return footprint(rectangle(2 * x + OPENING_ROOM, 2 * y), compose(pose, at([OPENING_ROOM / 2, 0, 0])));
}

/** The inside or the top of an object, or one of its cells. The frame is at the middle of the floor. */
export function placeIn(object: Detection, cell?: string): Place {
  const { inside, surface, outline, solids, parts } = KINDS[object.kind];
  const base = isLoose(object) ? object.height : 0;
  const region = inside ??
    surface ?? { outline, floor: base + extent(solids, at(ORIGIN), UP)[1], top: 0, flare: 0 };
  const frame = at(pointAt(object.floor, region.floor), aboutZ(object.yaw));
  const part = cell === undefined ? undefined : parts?.[cell];
  // Any index but the table's will do for `body`.
  return {
    body: 0,
    frame: part ? compose(frame, at(part.centre)) : frame,
    region: { ...(part ?? region), floor: 0 },
    direct: false,
  };
}

function isOver(object: Detection, { frame, region }: Place): boolean {
  return depthInside(region.outline, toLocal(frame, positionOf(object))) > -region.flare - SLACK;
}

const cellOf = (object: Detection, holder: Detection): string | undefined => {
  if (!KINDS[holder.kind].parts) return undefined;
  const depth = (cell: string): number => {
    const { frame, region } = placeIn(holder, cell);
    return depthInside(region.outline, toLocal(frame, positionOf(object)));
  };
  return CELLS.toSorted((a, b) => depth(b) - depth(a))[0];
};

export const restsOn = (object: Detection, below: Detection): boolean =>
  object !== below &&
  isLoose(object) &&
  (!isLoose(below) || object.height > below.height + STACKED) &&
  isOver(object, placeIn(below));

/** Each object with what it is in or on. */
export const arrangementOf = (objects: readonly Detection[]): Placed[] =>
  objects.map((object) => {
    const [below] = objects.filter((other) => restsOn(object, other)).sort((a, b) => b.height - a.height);
    const { kind, color, point } = object;
    const support = below && objects.indexOf(below);
    return { kind, color, point, support, cell: below && cellOf(object, below), isOpen: isOpen(object) };
  });
