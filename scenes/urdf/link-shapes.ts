// What a URDF's links look like and collide as, with their mesh files read.
import { existsSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { Matrix4 } from "three";
import { InputError, messageOf } from "../../sim/errors.ts";
import { meshVisual } from "../../sim/mesh-visual.ts";
import { AXES, at, compose, dot, ORIGIN, type Pose, toWorld, type Vec3 } from "../../sim/pose.ts";
import {
  boundsOf,
  box,
  roundedMetres,
  type Shape,
  type Solid,
  sizeOf,
  spanOf,
  type Visual,
} from "../../sim/shapes.ts";
import { readTriangles } from "../catalogue/mesh-formats/index.ts";
import type { MeshPart } from "../catalogue/mesh-formats/part.ts";
import { MeshSource } from "../catalogue/mesh-formats/source.ts";
import { readCollada, transformed } from "./collada.ts";
import type { Geometry, Link, MeshReference } from "./description.ts";

const PLAIN = "#b4b6ba";
/** Metres. A larger mesh was drawn in millimetres. A thinner one has no hull, and collides as a box this thick. */
const [MAX_SIZE, LEAST_THICKNESS] = [3, 0.001];
/** A hull's corners are a mesh's furthest points in the directions of this grid. */
const GRID = [-2, -1, 0, 1, 2];
const DIRECTIONS = GRID.flatMap((x) => GRID.flatMap((y) => GRID.map((z): Vec3 => [x, y, z])));
/** A box's twelve triangles, by its corners. Their bits are those of x, y and z. */
const BOX_FACES = [
  0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
];

export interface LinkShapes {
  visuals: Visual[];
  /** Convex. */
  solids: Solid[];
  /** Three for each triangle of what collides. A round shape has those of the box around it. */
  corners: Vec3[];
}

export function boxBetween(spans: readonly (readonly number[])[]): Solid {
  const [x, y, z] = spans.map(([least, most]) => roundedMetres(Math.max(LEAST_THICKNESS, most - least)));
  const [i, j, k] = spans.map(([least, most]) => roundedMetres((least + most) / 2));
  return box([x, y, z], [i, j, k]);
}

function hullAround(points: readonly Vec3[]): Solid {
  const spans = AXES.map((axis) => spanOf(points, axis));
  if (spans.some(([least, most]) => most - least < LEAST_THICKNESS)) return boxBetween(spans);
  const corners = DIRECTIONS.filter((direction) => direction.some(Boolean)).map((direction): Vec3 => {
    const [, most] = spanOf(points, direction);
    const [x, y, z] = points.find((point) => dot(point, direction) === most) ?? ORIGIN;
    return [roundedMetres(x), roundedMetres(y), roundedMetres(z)];
  });
  const distinct = [...new Map(corners.map((corner) => [corner.join(), corner])).values()];
  return { shape: { type: "hull", points: distinct }, pose: at(ORIGIN) };
}

function boxCorners(shape: Shape): Vec3[] {
  const [x, y, z] = boundsOf(shape);
  return BOX_FACES.map((corner) => [x[corner >> 2], y[(corner >> 1) & 1], z[corner & 1]]);
}

const pointsOf = ({ positions }: MeshPart): Vec3[] =>
  Array.from({ length: positions.length / 3 }, (_, i) => [
    positions[3 * i],
    positions[3 * i + 1],
    positions[3 * i + 2],
  ]);

/** A ROS package is looked for in `packages`, and then in each folder from the URDF's upward. */
function findMesh({ name, urdf }: MeshReference, packages: Record<string, string>): string {
  const written = name.replaceAll("\\", "/");
  const [, owner, rest] = /^(?:package|model):\/\/([^/]+)\/(.*)$/.exec(written) ?? [];
  if (!owner) return resolve(dirname(urdf), written.replace(/^file:\/\//, ""));
  const given = Object.entries(packages).find(([key]) => key.toLowerCase() === owner.toLowerCase());
  if (given) return join(given[1], rest);
  for (let folder = dirname(resolve(urdf)); ; folder = dirname(folder)) {
    const found = [join(folder, owner, rest), join(folder, rest)].find((path) => existsSync(path));
    if (found) return found;
    if (folder === dirname(folder))
      throw new Error(
        `it is in no folder above the URDF. Say where its package is: packages: { ${owner}: FOLDER }`,
      );
  }
}

async function readParts(mesh: MeshReference, packages: Record<string, string>): Promise<MeshPart[]> {
  const source = new MeshSource(findMesh(mesh, packages));
  const read =
    extname(source.path).toLowerCase() === ".dae" ? readCollada(source) : await readTriangles(source);
  const parts = read.map((part) => transformed(part, new Matrix4().makeScale(...mesh.scale)));
  const size = Math.max(
    ...AXES.map((axis) => spanOf(parts.flatMap(pointsOf), axis)).map(([least, most]) => most - least),
  );
  if (size > MAX_SIZE)
    throw new Error(
      `it is ${size.toFixed(0)} m across. If it is in millimetres, give it scale="0.001 0.001 0.001"`,
    );
  return parts;
}

async function shapesOf(
  { shape, pose, color, where }: Geometry,
  packages: Record<string, string>,
  needs: { drawn: boolean; solid: boolean },
): Promise<LinkShapes> {
  const [visuals, solids, corners]: [Visual[], Solid[], Vec3[][]] = [[], [], []];
  if (shape.type === "file") {
    try {
      const parts = await readParts(shape, packages);
      for (const part of needs.drawn ? parts : []) {
        const own = part.color ?? (part.image || part.colors ? undefined : (color ?? PLAIN));
        visuals.push(await meshVisual({ ...part, color: own }));
      }
      if (needs.solid) {
        corners.push(parts.flatMap(pointsOf));
        solids.push(hullAround(corners[0]));
      }
    } catch (thrown) {
      throw new InputError(`${where}: the mesh "${shape.name}": ${messageOf(thrown)}`);
    }
  } else if (Math.min(...sizeOf(shape)) > 0) {
    if (needs.drawn) visuals.push({ shape, pose: at(ORIGIN), color: color ?? PLAIN });
    if (needs.solid) {
      solids.push({ shape, pose: at(ORIGIN) });
      corners.push(boxCorners(shape));
    }
  }
  return moved({ visuals, solids, corners: corners.flat() }, pose);
}

export const moved = ({ visuals, solids, corners }: LinkShapes, frame: Pose): LinkShapes => ({
  visuals: visuals.map((each) => ({ ...each, pose: compose(frame, each.pose) })),
  solids: solids.map((each) => ({ ...each, pose: compose(frame, each.pose) })),
  corners: corners.map((corner) => toWorld(frame, corner)),
});

export const joined = (all: readonly LinkShapes[]): LinkShapes => ({
  visuals: all.flatMap(({ visuals }) => visuals),
  solids: all.flatMap(({ solids }) => solids),
  corners: all.flatMap(({ corners }) => corners),
});

/** In the link's frame. One that has only visuals collides as those, and one that has none is drawn as it collides. */
export async function readLink(
  { visuals, collisions }: Link,
  packages: Record<string, string>,
): Promise<LinkShapes> {
  const all: LinkShapes[] = [];
  for (const each of visuals)
    all.push(await shapesOf(each, packages, { drawn: true, solid: collisions.length === 0 }));
  for (const each of collisions)
    all.push(await shapesOf(each, packages, { drawn: visuals.length === 0, solid: true }));
  return joined(all);
}
