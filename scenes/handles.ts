// Finds the loop of a body's handle from its solids: the largest hole that shows through it from the side.

import { add, at, cross, length, ORIGIN, scale, subtract, UP, type Vec3 } from "../sim/pose.ts";
import { extent, type Solid } from "../sim/shapes.ts";
import { type RayCaster, rayCaster } from "./rays.ts";

/** In the body's own frame. */
export interface HandleLoop {
  /** A level unit vector through the hole. */
  axis: Vec3;
  /** Points that fill the hole, in the plane of the handle, and their mean. */
  points: Vec3[];
  centre: Vec3;
  /** The radius of the thickest rod that fits through the centre. */
  clearance: number;
}

/** The body is looked at from this many sides, with lines this many metres apart. */
const HEADINGS = 12;
const SPACING = 0.003;

/** The largest hole in the body's silhouette along `axis`. */
function loopAlong(solids: readonly Solid[], cast: RayCaster, axis: Vec3): HandleLoop | undefined {
  const aside = cross(UP, axis);
  const [[left, right], [bottom, top]] = [aside, UP].map((direction) =>
    extent(solids, at(ORIGIN), direction),
  );
  // The grid has a border that misses the body, so the first cell is joined to all that is outside.
  const [columns, rows] = [right - left, top - bottom].map((size) => Math.ceil(size / SPACING) + 3);
  const pointOf = (cell: number): Vec3 =>
    add(scale(aside, left + ((cell % columns) - 1) * SPACING), [
      0,
      0,
      bottom + (Math.floor(cell / columns) - 1) * SPACING,
    ]);
  const spans = Array.from({ length: columns * rows }, (_, cell) => cast(pointOf(cell), axis));
  const neighbours = (cell: number): number[] => [cell - 1, cell + 1, cell - columns, cell + columns];
  const unvisited = new Set([...spans.keys()].filter((cell) => spans[cell].length === 0));
  const gaps: number[][] = [];
  for (const first of unvisited) {
    const gap = [first];
    unvisited.delete(first);
    for (const cell of gap) gap.push(...neighbours(cell).filter((next) => unvisited.delete(next)));
    gaps.push(gap);
  }
  const [hole] = gaps.slice(1).sort((a, b) => b.length - a.length);
  if (!hole) return undefined;
  const edge = hole.flatMap(neighbours).filter((cell) => spans[cell].length > 0);
  // Where the edge is thinnest it is the handle, and not the side of the body.
  const bars = edge
    .map((cell) => [spans[cell][0].from, spans[cell][spans[cell].length - 1].to])
    .sort((a, b) => a[1] - a[0] - (b[1] - b[0]))
    .slice(0, Math.ceil(edge.length / 3));
  const depth = scale(axis, bars.reduce((sum, [from, to]) => sum + (from + to) / 2, 0) / bars.length);
  const middle = scale(hole.map(pointOf).reduce(add), 1 / hole.length);
  return {
    axis,
    points: hole.map((cell) => add(pointOf(cell), depth)),
    centre: add(middle, depth),
    clearance: Math.min(...edge.map((cell) => length(subtract(pointOf(cell), middle)))) - SPACING / 2,
  };
}

const known = new WeakMap<readonly Solid[], HandleLoop | undefined>();

/** Nothing, for a body with no hole through it. */
export function handleLoopOf(solids: readonly Solid[]): HandleLoop | undefined {
  if (!known.has(solids)) {
    const cast = rayCaster(solids);
    const loops = Array.from({ length: HEADINGS }, (_, i) => (i * Math.PI) / HEADINGS).flatMap(
      (heading) => loopAlong(solids, cast, [Math.cos(heading), Math.sin(heading), 0]) ?? [],
    );
    known.set(solids, loops.sort((a, b) => b.points.length - a.points.length)[0]);
  }
  return known.get(solids);
}
