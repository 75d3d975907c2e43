// Models differ in which axis they give first, and in how they scale it.
import { REFERENCE_SIDE } from "../../scenes/placement/workspace.ts";
import { clamp } from "../../sim/pose.ts";
import type { Box } from "../parts.ts";

export const COORDINATES = [
  "xy-1000",
  "yx-1000",
  "xy-pixels",
  "yx-pixels",
  "xy-100",
  "yx-100",
  "xy-1",
  "yx-1",
] as const;
export type Coordinates = (typeof COORDINATES)[number];

/** Exports and `reward` use these, and a model is tried with them first, so that it is tuned on what it is later asked. */
export const DEFAULT_COORDINATES: Coordinates = "xy-1000";
export const DEFAULT_IMAGE_SIDE = 448;

/** Half the side of the box that a point stands for, in pixels of the marks. */
const POINT_RADIUS = 6;
/** Models round outward, so a box may pass the image's edge by this share. */
const OVERHANG = 0.02;

const extentOf = (coordinates: Coordinates, imageSide: number): number =>
  coordinates.endsWith("pixels") ? imageSide : Number(coordinates.slice(3));

/** How a prompt asks for a box. */
export const boxWording = (coordinates: Coordinates, imageSide: number): { box: string; units: string } => ({
  box: coordinates.startsWith("xy") ? "[left, top, right, bottom]" : "[top, left, bottom, right]",
  units: `${coordinates.endsWith("pixels") ? "pixels" : "coordinates"} that run from 0 to ${extentOf(coordinates, imageSide)} across the image, from its top left`,
});

export const pointWording = (coordinates: Coordinates, imageSide: number): string =>
  `${coordinates.startsWith("xy") ? "[x, y]" : "[y, x]"}, in ${boxWording(coordinates, imageSide).units}`;

/** A point or a box in pixels of the marks. Nothing, if it is off the image, which is what other units look like. */
export function toBox(
  numbers: readonly number[],
  coordinates: Coordinates,
  imageSide: number,
): Box | undefined {
  const extent = extentOf(coordinates, imageSide);
  const shares = numbers.map((_, i) => numbers[coordinates.startsWith("xy") ? i : i ^ 1] / extent);
  if (shares.some((share) => share < -OVERHANG || share > 1 + OVERHANG)) return undefined;
  if (extent > 1 && numbers.every((value) => value <= 1)) return undefined;
  const [x, y, u, v] = shares.map((share) => REFERENCE_SIDE * clamp(share, 0, 1));
  return numbers.length === 2
    ? [x - POINT_RADIUS, y - POINT_RADIUS, x + POINT_RADIUS, y + POINT_RADIUS]
    : [Math.min(x, u), Math.min(y, v), Math.max(x, u), Math.max(y, v)];
}

/** A box in pixels of the marks, as a model would write it. */
export function fromBox(box: Box, coordinates: Coordinates, imageSide: number): number[] {
  const extent = extentOf(coordinates, imageSide);
  const ordered = box.map((_, i) => box[coordinates.startsWith("xy") ? i : i ^ 1]);
  return ordered.map((edge) => Number(((edge * extent) / REFERENCE_SIDE).toFixed(extent > 1 ? 0 : 3)));
}
