// Where the marks go, given the detected objects.
import { KINDS } from "../../scenes/catalogue/index.ts";
import { outerRadius } from "../../scenes/outline.ts";
import { type SpotOptions, spotAmong } from "../../scenes/placement/free-spot.ts";
import type { Vec3 } from "../../sim/pose.ts";
import { handBox, spotBox } from "../boxes.ts";
import type { Box, Marks } from "../parts.ts";
import type { Detection, Handle } from "./detector.ts";
import {
  footprintOf,
  isOpen,
  placeIn,
  pointAt,
  positionOf,
  restsOn,
  STANDARD_WORLD,
  WHOLE_TABLE,
} from "./geometry.ts";

/** It sets only the size of a handle's box. */
const HANDLE_HEIGHT = 0.05;

export const handleMarks = ({ point, shut, open }: Handle, verb: "open" | "close"): Marks => ({
  point,
  box: handBox(STANDARD_WORLD, pointAt(verb === "open" ? open : shut, HANDLE_HEIGHT)),
});

/** A free spot for `moved` in `holder`, or with no holder, on the table. */
export function spotFor(
  moved: Detection,
  holder: Detection | undefined,
  cell: string | undefined,
  others: readonly Detection[],
  options: SpotOptions = {},
): Vec3 {
  const obstacles = others.filter((other) => !holder || restsOn(other, holder)).map(footprintOf);
  const place = holder ? placeIn(holder, cell) : WHOLE_TABLE;
  const radius = outerRadius(KINDS[moved.kind].outline);
  return spotAmong(STANDARD_WORLD, obstacles, radius, place, { ...options, near: positionOf(moved) });
}

/** The box around a free spot among the first frame's `objects`. `kind` can correct the moved one's. */
export function firstSpotBox(
  moved: Detection,
  holder: Detection | undefined,
  cell: string | undefined,
  objects: readonly Detection[],
  kind = moved.kind,
): Box {
  const others = objects.filter((other) => other !== moved);
  return spotBox(STANDARD_WORLD, KINDS[kind], spotFor({ ...moved, kind }, holder, cell, others));
}

/** What a grounded plan boxes for a `place`: the whole destination, a shut drawer's front, or else the `spot`. */
export function destinationBox(holder: Detection | undefined, cell: string | undefined, spot: Box): Box {
  if (!holder || cell) return spot;
  if (holder.kind !== "drawer" || !holder.handle) return holder.box;
  return isOpen(holder) ? spot : handleMarks(holder.handle, "close").box;
}
