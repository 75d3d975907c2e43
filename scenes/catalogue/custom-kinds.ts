// Kinds that a task file defines: a primitive, or a mesh with a convex collider.
import { at, ORIGIN } from "../../sim/pose.ts";
import { type Shape, sizeOf, type Visual } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import type { ColorName } from "./colors.ts";
import type { ObjectKind } from "./kind.ts";
import { ROLLING_DAMPING } from "./shapes.ts";

/** The formats by their files' endings, each with the upward axis that its tools usually write. */
export const MESH_FORMATS = { ".glb": "y", ".gltf": "y", ".obj": "y", ".ply": "z", ".stl": "z" } as const;
export type MeshFormat = keyof typeof MESH_FORMATS;

export interface MeshFile {
  path: string;
  format: MeshFormat;
  scale: number;
  up: "y" | "z";
  /** `file:line: key`, for messages. */
  source: string;
}

/** Plain data, so that it can go to a worker. A mesh has no shapes until `loadTasks` has read it. */
export interface CustomKind {
  mass: number;
  color: ColorName;
  shapes: { solid: Shape; drawn: Visual["shape"] } | MeshFile;
}

/** What an object on a table can measure along its longest side, in metres. */
const SIZE_LIMITS = [0.005, 0.4];
const UNITS = [
  ["centimetres", 0.01],
  ["millimetres", 0.001],
] as const;
/** A guess at the unit must leave the object at least this large. */
const LIKELY_SIZE = 0.015;

/** What is wrong with an object of this size, and the factor that would mend it. */
export function sizeFault(longest: number): { message: string; factor?: number } | undefined {
  if (longest >= SIZE_LIMITS[0] && longest <= SIZE_LIMITS[1]) return undefined;
  const [unit, factor] =
    UNITS.findLast(([, by]) => longest * by >= LIKELY_SIZE && longest * by <= SIZE_LIMITS[1]) ?? [];
  const guess = unit ? `It seems to be in ${unit}` : "Its unit seems to be wrong";
  return {
    message: `it is ${Number(longest.toPrecision(3))} long, and the unit is metres (from ${SIZE_LIMITS.join(" to ")}). ${guess}`,
    factor,
  };
}

export function customKind({ mass, color, shapes }: CustomKind): ObjectKind {
  if ("path" in shapes) return { mass, color, outline: circle(0), solids: [], visuals: () => [] };
  const { solid, drawn } = shapes;
  const [x, y] = sizeOf(solid);
  return {
    mass,
    color,
    angularDamping: solid.type === "box" ? 0 : ROLLING_DAMPING,
    rounded: solid.type === "sphere" || undefined,
    outline: "radius" in solid ? circle(solid.radius) : rectangle(x, y),
    solids: [{ shape: solid, pose: at(ORIGIN) }],
    visuals: (paint) => [{ shape: drawn, pose: at(ORIGIN), color: paint }],
  };
}
