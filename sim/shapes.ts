import {
  AXES,
  aboutZ,
  add,
  at,
  conjugate,
  dot,
  fromRotationVector,
  multiply,
  ORIGIN,
  type Pose,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "./pose.ts";

/** A convex shape, centred on its origin. Round ones have z as their axis. */
export type Shape =
  | { type: "box"; size: Vec3 }
  | { type: "sphere"; radius: number }
  | { type: "cylinder"; radius: number; height: number }
  | { type: "capsule"; radius: number; span: number }
  | { type: "hull"; points: Vec3[] };

/** An indexed mesh, which may have a texture or vertex colours. The hashes name assets: see `meshVisual` in mesh-visual.ts. */
export interface StoredMesh {
  type: "stored";
  mesh: string;
  texture?: string;
}

/** A shape that can only be drawn: a profile of (radius, z) turned about z, a tube of varying radius, or triangles. */
export type Surface =
  | { type: "lathe"; profile: [radius: number, z: number][] }
  | { type: "tube"; path: Vec3[]; radii: number[] }
  | { type: "mesh"; corners: number[] }
  | StoredMesh;

/** A part of a body that collides, in the body's frame. */
export interface Solid {
  shape: Shape;
  pose: Pose;
  /** For a polished part: an upper limit on its contacts' friction. Other contacts use the mean of the two bodies'. */
  friction?: number;
}

export const FINISH_PATTERNS = [
  "wood",
  "planks",
  "marble",
  "granite",
  "cloth",
  "gingham",
  "tiles",
  "brick",
  "plaster",
  "brushed",
  "mottled",
  "pores",
  "wicker",
  "print",
] as const;
export type FinishPattern = (typeof FINISH_PATTERNS)[number];

/** What a surface is made of. It shows only in a world with scenery, and leaves the mean colour as it is. */
export interface Finish {
  /** From 0 for matte to 1 for polished. */
  gloss: number;
  /** Generated, and repeated every `size` metres. Its grain runs along x, or along y if it is turned. A stored mesh takes none. */
  texture?: { pattern: FinishPattern; variant: number; size: number; isTurned?: boolean };
  /** The share of its colour that it has with no light. */
  glow?: number;
}

/** A part of a body that is drawn, in the body's frame. */
export interface Visual {
  shape: Shape | Surface;
  pose: Pose;
  /** sRGB, as `#rrggbb`. It multiplies a texture or vertex colours, so white leaves those as they are. */
  color: string;
  finish?: Finish;
}

/** How far a shape extends along a unit vector: its support function. */
function shapeReach(shape: Shape, x: number, y: number, z: number): number {
  switch (shape.type) {
    case "box":
      return (shape.size[0] * Math.abs(x) + shape.size[1] * Math.abs(y) + shape.size[2] * Math.abs(z)) / 2;
    case "sphere":
      return shape.radius;
    case "cylinder":
      return shape.radius * Math.hypot(x, y) + (shape.height / 2) * Math.abs(z);
    case "capsule":
      return shape.radius + (shape.span / 2) * Math.abs(z);
    case "hull": {
      let most = -Infinity;
      for (const point of shape.points) most = Math.max(most, point[0] * x + point[1] * y + point[2] * z);
      return most;
    }
  }
}

/** The least and greatest coordinate, along a world direction, of solids on a body at `pose`. */
export function extent(solids: readonly Solid[], pose: Pose, direction: Vec3): [number, number] {
  const inBody = rotate(conjugate(pose.orientation), direction);
  let least = Infinity;
  let most = -Infinity;
  for (const solid of solids) {
    const centre = dot(solid.pose.position, inBody);
    const inShape = rotate(conjugate(solid.pose.orientation), inBody);
    least = Math.min(least, centre - shapeReach(solid.shape, -inShape[0], -inShape[1], -inShape[2]));
    most = Math.max(most, centre + shapeReach(solid.shape, inShape[0], inShape[1], inShape[2]));
  }
  const origin = dot(pose.position, direction);
  return [origin + least, origin + most];
}

export const box = (size: Vec3, position: Vec3 = ORIGIN): Solid => ({
  shape: { type: "box", size },
  pose: at(position),
});

/** An upright cylinder from height `bottom` to `top`. */
export const cylinder = (radius: number, bottom: number, top: number): Solid => ({
  shape: { type: "cylinder", radius, height: top - bottom },
  pose: at([0, 0, (bottom + top) / 2]),
});

/** The capsule whose axis runs between two points. */
export function capsule(from: Vec3, to: Vec3, radius: number): Solid {
  const [x, y, z] = subtract(to, from);
  const turn = multiply(
    aboutZ(Math.atan2(y, x)),
    fromRotationVector([0, Math.atan2(Math.hypot(x, y), z), 0]),
  );
  return {
    shape: { type: "capsule", radius, span: Math.hypot(x, y, z) },
    pose: at(scale(add(from, to), 0.5), turn),
  };
}

export const painted = (color: string, ...parts: Omit<Visual, "color">[]): Visual[] =>
  parts.map((part) => ({ ...part, color }));

/** A shape's least and greatest coordinate along each of its own axes. */
export const boundsOf = (shape: Shape): [number, number][] =>
  AXES.map((axis) => extent([{ shape, pose: at(ORIGIN) }], at(ORIGIN), axis));

export const sizeOf = (shape: Shape): number[] => boundsOf(shape).map(([least, most]) => most - least);

/** The least and the greatest coordinate along a direction. */
export function spanOf(points: readonly Vec3[], direction: Vec3): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const point of points) {
    const along = dot(point, direction);
    least = Math.min(least, along);
    most = Math.max(most, along);
  }
  return [least, most];
}

/** To a hundredth of a millimetre, which keeps records short. */
export const roundedMetres = (metres: number): number => Math.round(metres * 1e5) / 1e5 + 0;
