// Kinds that a task file defines: a primitive, or a mesh.

import { at, ORIGIN } from "../../sim/pose.ts";
import { painted, type Shape, sizeOf, type Visual } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import type { Region } from "../scene.ts";
import { COLORS, type ColorName } from "./colors.ts";
import { PILE_HEIGHT } from "./containers.ts";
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

export type MeshBody = Pick<ObjectKind, "solids" | "outline" | "inside" | "surface" | "upright">;

/** What is made of a mesh file. */
export interface MeshShapes {
  body: MeshBody;
  /** To draw it in one colour. */
  plain: Omit<Visual, "color">;
  /** Its look, if the file has colours, and the everyday colour that covers most of it. */
  own?: { visuals: Visual[]; color: ColorName };
}

/** Plain data, so that it can go to a worker. A mesh has no shapes until `loadTasks` has read it. */
export interface CustomKind {
  mass: number;
  color?: ColorName;
  shapes: { solid: Shape } | MeshShapes | MeshFile;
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

/** What counts as on a hollow: its floor, and the space over that. */
export const asSurface = (hollow: Region): Region => ({ ...hollow, top: hollow.top + PILE_HEIGHT, flare: 0 });

/** Any colour but its own paints it over. */
const meshKind = (
  mass: number,
  color: ColorName | undefined,
  { body, plain, own }: MeshShapes,
): ObjectKind => ({
  mass,
  color: color ?? own?.color ?? "grey",
  angularDamping: ROLLING_DAMPING,
  ...body,
  visuals: (paint) => (own && paint === COLORS[own.color] ? own.visuals : painted(paint, plain)),
});

export function customKind(kind: CustomKind): ObjectKind {
  const { mass, color = "grey", shapes } = kind;
  if ("path" in shapes) return { mass, color, outline: circle(0), solids: [], visuals: () => [] };
  if ("body" in shapes) return meshKind(mass, kind.color, shapes);
  const { solid } = shapes;
  const [x, y] = sizeOf(solid);
  return {
    mass,
    color,
    angularDamping: solid.type === "box" ? 0 : ROLLING_DAMPING,
    rounded: solid.type === "sphere" || undefined,
    reversible: true,
    outline: "radius" in solid ? circle(solid.radius) : rectangle(x, y),
    solids: [{ shape: solid, pose: at(ORIGIN) }],
    visuals: (paint) => [{ shape: solid, pose: at(ORIGIN), color: paint }],
  };
}
