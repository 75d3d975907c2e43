// The visual prompts of VP-VLA (arXiv 2603.22003). Measures are in pixels at 224 x 224, and scale with the height.

import { REFERENCE_SIDE } from "../scenes/placement/workspace.ts";
import type { Image, Pixel } from "../sim/camera.ts";
import type { Box, Marks, Phase } from "./parts.ts";

const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const DOT_RADIUS = 2;
const ARM_SPAN = [6, 16];
const THICKNESS = 2;

export const centreOf = ([left, top, right, bottom]: Box): Pixel => [(left + right) / 2, (top + bottom) / 2];

/** Paints the pixels within bounds, which are whole and exclusive at the far end, for which `where` is true. */
function paint(
  { width, height, data }: Image,
  [left, top, right, bottom]: Box,
  color: number[],
  where?: (x: number, y: number) => boolean,
): void {
  for (let y = Math.max(0, top); y < Math.min(height, bottom); y++) {
    for (let x = Math.max(0, left); x < Math.min(width, right); x++) {
      if (!where || where(x, y)) data.set(color, 3 * (y * width + x));
    }
  }
}

function drawArms(image: Image, [x, y]: Pixel, zoom: number, thickness: number): void {
  const [left, top] = [Math.round(x - thickness / 2), Math.round(y - thickness / 2)];
  const [right, bottom] = [left + thickness, top + thickness];
  const [near, far] = ARM_SPAN.map((span) => Math.round(span * zoom - thickness / 2));
  paint(image, [right + near, top, right + far, bottom], GREEN);
  paint(image, [left - far, top, left - near, bottom], GREEN);
  paint(image, [left, bottom + near, right, bottom + far], GREEN);
  paint(image, [left, top - far, right, top - near], GREEN);
}

function drawDot(image: Image, [x, y]: Pixel, zoom: number): void {
  const radius = Math.max(1, DOT_RADIUS * zoom);
  const bounds: Box = [
    Math.floor(x - radius),
    Math.floor(y - radius),
    Math.ceil(x + radius),
    Math.ceil(y + radius),
  ];
  paint(image, bounds, RED, (u, v) => Math.hypot(u + 0.5 - x, v + 0.5 - y) <= radius);
}

function drawBox(image: Image, corners: number[], thickness: number): void {
  const [left, top, right, bottom] = corners.map((edge, i) =>
    Math.round(edge + (i < 2 ? -thickness : thickness) / 2),
  );
  paint(image, [left, top, right, top + thickness], RED);
  paint(image, [left, bottom - thickness, right, bottom], RED);
  paint(image, [left, top, left + thickness, bottom], RED);
  paint(image, [right - thickness, top, right, bottom], RED);
}

/** Draws, in place, the marks that the phase shows. Without `arms` the crosshair is only a dot. */
export function drawPrompt(image: Image, { point, box }: Marks, phase: Phase, arms = true): void {
  const zoom = image.height / REFERENCE_SIDE;
  const thickness = Math.max(1, Math.round(THICKNESS * zoom));
  const scaled = (x: number, y: number): Pixel => [x * zoom + (image.width - image.height) / 2, y * zoom];
  if (phase !== "deliver" && arms) drawArms(image, scaled(...point), zoom, thickness);
  if (phase !== "deliver") drawDot(image, scaled(...point), zoom);
  if (phase !== "reach") drawBox(image, [...scaled(box[0], box[1]), ...scaled(box[2], box[3])], thickness);
}
