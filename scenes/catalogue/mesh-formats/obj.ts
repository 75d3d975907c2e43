// Reads the faces of a Wavefront OBJ. three.js's loader will not do: one loose edge or point makes it read an object as lines or points.
import { checkTriangleLimit, occurrences } from "./limit.ts";
import { type Material, materialName, readMaterials } from "./mtl.ts";
import { type MeshPart, triangulate } from "./part.ts";
import type { MeshSource } from "./source.ts";
import { numberOf, pointOf, type Statement, statementsOf } from "./text.ts";

/** The numbers of a face's vertices and texture coordinates, from 0. A corner without the latter has NaN. */
interface Face {
  line: number;
  vertices: number[];
  uvs: number[];
}

interface Tables {
  coordinates: number[];
  colors: number[];
  uvs: number[];
}

/** A negative index counts back from the entries that came before the face. */
const indexOf = (written: string, known: number): number =>
  Number(written) < 0 ? known + Number(written) : Number(written || Number.NaN) - 1;

function faceOf({ line, values }: Statement, { coordinates, uvs }: Tables): Face {
  if (values.length < 3) throw new Error(`line ${line}: a face needs three corners. Is the file cut short?`);
  const corners = values.map((value) => value.split("/"));
  const vertices = corners.map(([vertex]) => indexOf(vertex, coordinates.length / 3));
  const wrong = vertices.findIndex((vertex) => !Number.isInteger(vertex) || vertex < 0);
  if (wrong >= 0)
    throw new Error(
      `line ${line}: a face names vertex "${values[wrong].slice(0, 20)}", and they count from 1`,
    );
  return { line, vertices, uvs: corners.map(([, uv = ""]) => indexOf(uv, uvs.length / 2)) };
}

function partOf(source: MeshSource, faces: Face[], tables: Tables, { color, texture }: Material): MeshPart {
  const { coordinates } = tables;
  const isMapped = faces.some((face) => !Number.isNaN(face.uvs[0]));
  const image = texture && isMapped ? source.image(texture.name, texture.folder) : undefined;
  const isColored = !image && tables.colors.length === coordinates.length;
  const [positions, uvs, colors]: number[][] = [[], [], []];
  for (const face of faces) {
    const missing = face.vertices.find((vertex) => 3 * vertex >= coordinates.length);
    if (missing !== undefined)
      throw new Error(
        `line ${face.line}: a face names vertex "${missing + 1}", and the file has ${coordinates.length / 3}, counted from 1`,
      );
    for (const corner of triangulate(face.vertices, coordinates)) {
      const [at, uv] = [3 * face.vertices[corner], 2 * face.uvs[corner]];
      positions.push(coordinates[at], coordinates[at + 1], coordinates[at + 2]);
      if (isColored) colors.push(tables.colors[at], tables.colors[at + 1], tables.colors[at + 2]);
      if (image && texture)
        uvs.push(
          (tables.uvs[uv] || 0) * texture.scale[0] + texture.offset[0],
          1 - ((tables.uvs[uv + 1] || 0) * texture.scale[1] + texture.offset[1]),
        );
    }
  }
  // Beside a texture, exporters write a `Kd` that means nothing: Blender 0.8, and Maya 0.
  return image ? { positions, uvs, image } : isColored ? { positions, colors } : { positions, color };
}

/** Loose edges and points have no surface, and are left out. */
export function readObj(source: MeshSource): MeshPart[] {
  checkTriangleLimit(occurrences(source.bytes, "\nf "));
  const tables: Tables = { coordinates: [], colors: [], uvs: [] };
  const materials = new Map<string, Material>();
  let faces: Face[] = [];
  const byMaterial = new Map([["", faces]]);
  let triangles = 0;
  for (const statement of statementsOf(source.bytes)) {
    const { keyword, values, line } = statement;
    if (keyword === "v") {
      tables.coordinates.push(...pointOf(statement));
      if (values.length >= 6) tables.colors.push(...values.slice(3, 6).map((value) => numberOf(value) || 0));
    } else if (keyword === "vt") tables.uvs.push(numberOf(values[0] ?? ""), numberOf(values[1] ?? ""));
    else if (keyword === "f") {
      faces.push(faceOf(statement, tables));
      triangles += values.length - 2;
      checkTriangleLimit(triangles);
    } else if (keyword === "usemtl") {
      faces = byMaterial.get(materialName(statement)) ?? [];
      byMaterial.set(materialName(statement), faces);
    } else if (keyword === "mtllib")
      for (const entry of readMaterials(source, statement)) materials.set(...entry);
    else if (keyword === "surf")
      throw new Error(`line ${line}: it has a NURBS surface, which cannot be read. Export it as polygons`);
  }
  // Scanners write colours from 0 to 255 too.
  if (tables.colors.some((value) => value > 2)) tables.colors = tables.colors.map((value) => value / 255);
  // Files with one material often do not name it, or name it wrongly.
  const [only] = materials.size === 1 ? materials.values() : [];
  return [...byMaterial].map(([name, own]) => {
    const material = materials.get(name) ?? (name || byMaterial.size === 1 ? only : undefined);
    if (!material && name && own.length > 0 && materials.size > 0)
      source.warnings.push(`its material "${name}" is missing`);
    return partOf(source, own, tables, material ?? {});
  });
}
