// Reads the faces of a PLY file. three.js's loader will not do: it drops faces with over four corners, such as
// the caps of Blender's cylinders, and reads half of a file that is cut short without a word.
import { checkTriangleLimit } from "./limit.ts";
import { type MeshPart, triangulate } from "./part.ts";
import { type Column, readElements } from "./ply-elements.ts";
import type { MeshSource } from "./source.ts";

/** The columns that go by the first of these sets of names that the table has. */
const find = (columns: Column[], ...spellings: string[]): Column[] | undefined =>
  spellings
    .map((names) => names.split(" ").map((name) => columns.find((column) => column.name === name)))
    .find((found) => found.every((column) => column !== undefined));

/** Red, green and blue, from 0 to 1. */
function colorsIn(columns: Column[]): number[][] | undefined {
  const channels = find(columns, "red green blue", "diffuse_red diffuse_green diffuse_blue", "r g b");
  if (!channels) return undefined;
  const { type } = channels[0];
  const isFraction = /float|double/.test(type) && channels.every(({ values }) => values.every((v) => v < 2));
  const full = isFraction ? 1 : /short|16/.test(type) ? 65535 : 255;
  return channels.map(({ values }) => values.map((value) => value / full));
}

export function readPly(source: MeshSource): MeshPart[] {
  const { comments, elements } = readElements(source.bytes);
  const [vertex, face] = ["vertex", "face"].map(
    (table) => elements.find(({ name }) => name === table)?.columns ?? [],
  );
  const axes = find(vertex, "x y z");
  const polygons = find(face, "vertex_indices", "vertex_index")?.[0].lists;
  if (!axes || !polygons) return [];
  checkTriangleLimit(polygons.reduce((sum, { length }) => sum + length - 2, 0));
  const coordinates = axes[0].values.flatMap((x, i) => [x, axes[1].values[i], axes[2].values[i]]);
  const [vertexColors, faceColors] = [colorsIn(vertex), colorsIn(face)];
  const vertexUvs = find(vertex, "s t", "u v", "texture_u texture_v");
  const faceUvs = find(face, "texcoord")?.[0].lists;
  const textureNumbers = find(face, "texnumber")?.[0].values;
  // MeshLab names textures in comments.
  const textures = comments.flatMap((comment) => comment.match(/^TextureFile\s+(.+)/i)?.[1] ?? []);
  const images = vertexUvs || faceUvs ? textures.map((name) => source.image(name)) : [];
  const parts = new Map<Buffer | undefined, MeshPart>();
  for (const [i, polygon] of polygons.entries()) {
    const wrong = polygon.find((index) => axes[0].values[index] === undefined);
    if (wrong !== undefined)
      throw new Error(
        `a face names vertex ${wrong}, and the file has ${coordinates.length / 3}, counted from 0`,
      );
    if (polygon.length < 3) continue;
    const image = images[textureNumbers?.[i] ?? 0];
    const part: MeshPart = parts.get(image) ?? {
      positions: [],
      ...(image ? { image, uvs: [] } : (vertexColors || faceColors) && { colors: [] }),
    };
    parts.set(image, part);
    for (const corner of triangulate(polygon, coordinates)) {
      const index = polygon[corner];
      for (const { values } of axes) part.positions.push(values[index]);
      for (const channel of vertexColors ?? faceColors ?? [])
        part.colors?.push(channel[vertexColors ? index : i]);
      part.uvs?.push(
        (faceUvs?.[i][2 * corner] ?? vertexUvs?.[0].values[index]) || 0,
        1 - ((faceUvs?.[i][2 * corner + 1] ?? vertexUvs?.[1].values[index]) || 0),
      );
    }
  }
  return [...parts.values()];
}
