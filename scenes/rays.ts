// Where a straight line passes through a body's solids. Everything here is in the body's own frame.

import { Vector3 } from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";
import { add, dot, length, scale, subtract, toWorld, type Vec3 } from "../sim/pose.ts";
import type { Shape, Solid } from "../sim/shapes.ts";

/** A stretch of a line that is within the body: the distances along the line, and the outward normals there. */
export interface Span {
  from: number;
  to: number;
  fromNormal: Vec3;
  toNormal: Vec3;
}

/** A solid as the planes of its faces, with a ball around it. */
interface Polytope {
  planes: { normal: Vec3; offset: number }[];
  centre: Vec3;
  radius: number;
}

/** A round shape is taken to have this many sides. */
const SIDES = 24;
const LATITUDES = [-3, -2, -1, 0, 1, 2, 3].map((step) => (step * Math.PI) / 7);
/** Solids with less than this between them are one, in metres. The pieces of a scan do not quite meet. */
const SEAM = 0.001;

const ring = (radius: number, z: number): Vec3[] =>
  Array.from({ length: SIDES }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / SIDES;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  });

function cornersOf(shape: Shape): Vec3[] {
  const ball = (radius: number, z: number): Vec3[] =>
    LATITUDES.flatMap((latitude) => ring(radius * Math.cos(latitude), z + radius * Math.sin(latitude)));
  const ends = [-0.5, 0.5];
  switch (shape.type) {
    case "box": {
      const [x, y, z] = shape.size;
      return ends.flatMap((i) => ends.flatMap((j) => ends.map((k): Vec3 => [i * x, j * y, k * z])));
    }
    case "sphere":
      return ball(shape.radius, 0);
    case "cylinder":
      return ends.flatMap((end) => ring(shape.radius, end * shape.height));
    case "capsule":
      return ends.flatMap((end) => ball(shape.radius, end * shape.span));
    case "hull":
      return shape.points;
  }
}

function polytopeOf({ shape, pose }: Solid): Polytope {
  const corners = cornersOf(shape).map((corner) => toWorld(pose, corner));
  const { faces } = new ConvexHull().setFromPoints(corners.map((corner) => new Vector3(...corner)));
  const centre = scale(corners.reduce(add), 1 / corners.length);
  const planes = faces.map(({ normal: { x, y, z }, constant }) => ({
    normal: [x, y, z] as const,
    offset: constant,
  }));
  return {
    // A flat face comes as several triangles.
    planes: planes.filter(
      ({ normal }, i) => planes.findIndex((other) => dot(other.normal, normal) > 1 - 1e-9) === i,
    ),
    centre,
    radius: Math.max(...corners.map((corner) => length(subtract(corner, centre)))),
  };
}

function spanThrough({ planes, centre, radius }: Polytope, origin: Vec3, direction: Vec3): Span | undefined {
  const toCentre = subtract(centre, origin);
  const along = dot(toCentre, direction);
  if (dot(toCentre, toCentre) - along * along > radius * radius) return undefined;
  const span = { from: -Infinity, to: Infinity, fromNormal: direction, toNormal: direction };
  for (const { normal, offset } of planes) {
    const [inside, rate] = [offset - dot(normal, origin), dot(normal, direction)];
    if (rate === 0 && inside < 0) return undefined;
    if (rate < 0 && inside / rate > span.from) [span.from, span.fromNormal] = [inside / rate, normal];
    if (rate > 0 && inside / rate < span.to) [span.to, span.toNormal] = [inside / rate, normal];
    if (span.from > span.to) return undefined;
  }
  return span.to < Infinity ? span : undefined;
}

/** The spans, in order, of the whole line through `origin` along a unit vector. */
export type RayCaster = (origin: Vec3, direction: Vec3) => Span[];

export function rayCaster(solids: readonly Solid[]): RayCaster {
  const polytopes = solids.map(polytopeOf);
  return (origin, direction) => {
    const spans: Span[] = [];
    for (const polytope of polytopes) {
      const span = spanThrough(polytope, origin, direction);
      if (span) spans.push(span);
    }
    const merged: Span[] = [];
    for (const span of spans.sort((a, b) => a.from - b.from)) {
      const last = merged.at(-1);
      if (!last || span.from > last.to + SEAM) merged.push(span);
      else if (span.to > last.to) [last.to, last.toNormal] = [span.to, span.toNormal];
    }
    return merged;
  };
}
