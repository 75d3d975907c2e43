// Reads the faces of a Wavefront OBJ. three.js's loader will not do: one loose edge or point makes it read an object as lines or points.
import { readFileSync } from "node:fs";
import { Quaternion, ShapeUtils, Vector2, Vector3 } from "three";
import { checkTriangleLimit } from "./limit.ts";
import { pointOf, type Statement, statementsOf } from "./text.ts";

const Z = new Vector3(0, 0, 1);

/** Three corners for each triangle of a polygon, which may be concave. They wind as it does. */
function triangulate(polygon: Vector3[]): Vector3[] {
  if (polygon.length === 3) return polygon;
  const offsets = polygon.map((corner) => corner.clone().sub(polygon[0]));
  const normal = offsets.reduce(
    (sum, offset, i) => sum.add(offset.clone().cross(offsets[(i + 1) % offsets.length])),
    new Vector3(),
  );
  const flatten = new Quaternion().setFromUnitVectors(normal.normalize(), Z);
  const flat = offsets.map((offset) => offset.applyQuaternion(flatten)).map(({ x, y }) => new Vector2(x, y));
  return ShapeUtils.triangulateShape(flat, []).flatMap((triangle) => triangle.map((i) => polygon[i]));
}

/** `known` is how many vertices came before the face: a negative index counts back from there. */
function polygonOf({ line, values }: Statement, known: number, vertices: Vector3[]): Vector3[] {
  if (values.length < 3) throw new Error(`line ${line}: a face needs three corners. Is the file cut short?`);
  return values.map((value) => {
    const index = Number(value.split("/")[0]);
    const vertex = vertices[index < 0 ? known + index : index - 1];
    if (!vertex)
      throw new Error(
        `line ${line}: a face names vertex "${value.slice(0, 20)}", and the file has ${vertices.length}, counted from 1`,
      );
    return vertex;
  });
}

/** Three corners for each triangle. Loose edges and points have no surface, and are left out. */
export function readObj(path: string): Vector3[] {
  const vertices: Vector3[] = [];
  const faces: [Statement, known: number][] = [];
  let corners = 0;
  for (const statement of statementsOf(readFileSync(path))) {
    const { keyword, values, line } = statement;
    if (keyword === "v") vertices.push(pointOf(statement));
    if (keyword === "surf")
      throw new Error(`line ${line}: it has a NURBS surface, which cannot be read. Export it as polygons`);
    if (keyword !== "f") continue;
    faces.push([statement, vertices.length]);
    corners += 3 * (values.length - 2);
    checkTriangleLimit(corners);
  }
  return faces.flatMap(([face, known]) => triangulate(polygonOf(face, known, vertices)));
}
