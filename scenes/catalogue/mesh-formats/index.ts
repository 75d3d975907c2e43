// Reads a mesh file of any format as triangles with their colours.
import { extname } from "node:path";
import { MESH_FORMATS, type MeshFormat } from "../custom-kinds.ts";
import { readObj } from "./obj.ts";
import type { MeshPart } from "./part.ts";
import { readPly } from "./ply.ts";
import { MeshSource } from "./source.ts";
import { readStl } from "./stl.ts";

const readGltf = async (source: MeshSource): Promise<MeshPart[]> =>
  (await import("./gltf.ts")).readGltf(source);

const READERS: Record<MeshFormat, (source: MeshSource) => MeshPart[] | Promise<MeshPart[]>> = {
  ".glb": readGltf,
  ".gltf": readGltf,
  ".obj": readObj,
  ".ply": readPly,
  ".stl": readStl,
};

/** One part for each material, in the file's own unit and axes. A throw says what is wrong with "it". */
export async function readTriangles(file: string | MeshSource): Promise<MeshPart[]> {
  const source = typeof file === "string" ? new MeshSource(file) : file;
  const format = extname(source.path).toLowerCase();
  if (!(format in MESH_FORMATS))
    throw new Error(`it should end in one of ${Object.keys(MESH_FORMATS).join(", ")}`);
  const parts = (await READERS[format as MeshFormat](source)).filter(({ positions }) => positions.length > 0);
  if (parts.length === 0 || !parts.every(({ positions }) => positions.every(Number.isFinite)))
    throw new Error(
      "it has no triangles that can be read. Export it with its faces: points and lines have no surface",
    );
  return parts;
}
