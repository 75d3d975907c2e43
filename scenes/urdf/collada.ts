// Reads the triangles of a COLLADA (.dae) file. three.js's loader needs a browser, and prints to the console.
import { Matrix4, SRGBColorSpace, Vector3 } from "three";
import { checkTriangleLimit } from "../catalogue/mesh-formats/limit.ts";
import { hexOf, type MeshPart, triangulate } from "../catalogue/mesh-formats/part.ts";
import type { MeshSource } from "../catalogue/mesh-formats/source.ts";
import { attributeOf, childOf, childrenOf, type Element, numbersIn, parseXml } from "./xml.ts";

/** Nodes that hold each other would never end. */
const MAX_NODES = 20_000;

type Find = (reference: string | null | undefined) => Element | undefined;

const within = (parent: Element | undefined, name: string): Element[] => [
  ...(parent?.getElementsByTagName(name) ?? []),
];

function transformOf(node: Element): Matrix4 {
  const matrix = new Matrix4();
  for (const step of childrenOf(node)) {
    if (!["matrix", "translate", "scale", "rotate"].includes(step.nodeName)) continue;
    const values = numbersIn(step.textContent);
    const [vector, next] = [new Vector3().fromArray(values), new Matrix4()];
    if (step.nodeName === "matrix") next.fromArray(values).transpose();
    else if (step.nodeName === "translate") next.makeTranslation(vector);
    else if (step.nodeName === "scale") next.scale(vector);
    else next.makeRotationAxis(vector.normalize(), (values[3] * Math.PI) / 180);
    matrix.multiply(next);
  }
  return matrix;
}

function paintOf(
  material: Element | undefined,
  find: Find,
  source: MeshSource,
): Pick<MeshPart, "color" | "image"> {
  const effect = find(attributeOf(childOf(material, "instance_effect"), "url"));
  const [diffuse] = within(effect, "diffuse");
  const color = childOf(diffuse, "color");
  if (color) return { color: hexOf(numbersIn(color.textContent), SRGBColorSpace) };
  // A texture names a sampler, which names a surface, which names the image. Some exporters name the image at once.
  let name = attributeOf(childOf(diffuse, "texture"), "texture");
  for (const key of ["source", "init_from"]) {
    const parameter = within(effect, "newparam").find((each) => attributeOf(each, "sid") === name);
    name = within(parameter, key)[0]?.textContent?.trim() ?? name;
  }
  const file = childOf(find(name), "init_from")?.textContent?.trim();
  return { image: file ? source.image(file.replace(/^file:\/\//, "").replaceAll("%20", " ")) : undefined };
}

/** The positions and texture coordinates of each corner of a `triangles`, `polylist` or `polygons` element. */
function cornersOf(faces: Element, find: Find): Pick<MeshPart, "positions" | "uvs"> {
  const inputs = childrenOf(faces, "input");
  const offsetOf = (input: Element): number => Number(attributeOf(input, "offset") ?? 0);
  const stride = 1 + Math.max(...inputs.map(offsetOf));
  const lists = childrenOf(faces, "p").map((list) => numbersIn(list.textContent));
  const indices = lists.flat();
  const table = (semantic: string) => {
    const named = (list: Element[], name: string) =>
      list.find((each) => attributeOf(each, "semantic") === name);
    const input = named(inputs, semantic);
    let data = find(attributeOf(input, "source"));
    if (data?.nodeName === "vertices")
      data = find(attributeOf(named(childrenOf(data), "POSITION"), "source"));
    if (!input || !data) return undefined;
    const values = numbersIn(childOf(data, "float_array")?.textContent);
    const [width, offset] = [
      Number(attributeOf(within(data, "accessor")[0], "stride") ?? 3),
      offsetOf(input),
    ];
    return (corner: number): number[] => {
      const start = width * indices[stride * corner + offset];
      return [values[start], values[start + 1], values[start + 2]];
    };
  };
  const [pointAt, uvAt] = [table("VERTEX"), table("TEXCOORD")];
  const sizes: number[] =
    faces.nodeName === "polylist"
      ? numbersIn(childOf(faces, "vcount")?.textContent)
      : faces.nodeName === "polygons"
        ? lists.map((list) => list.length / stride)
        : Array(Math.floor(indices.length / stride / 3)).fill(3);
  const [positions, uvs]: number[][] = [[], []];
  let first = 0;
  for (const size of sizes) {
    if (!pointAt || !(first + size <= indices.length / stride)) throw new Error("it is damaged or cut short");
    const points = Array.from({ length: size }, (_, i) => pointAt(first + i));
    for (const i of size < 3 ? [] : triangulate([...points.keys()], points.flat())) {
      positions.push(...points[i]);
      const [u, v] = uvAt?.(first + i) ?? [0, 0];
      uvs.push(u, 1 - v);
    }
    first += size;
  }
  return { positions, uvs: uvAt && uvs };
}

/** The same triangles after a transform. One that mirrors them also turns their winding back. */
export function transformed(part: MeshPart, matrix: Matrix4): MeshPart {
  const positions = [...part.positions];
  const point = new Vector3();
  for (let i = 0; i < positions.length; i += 3)
    point.fromArray(positions, i).applyMatrix4(matrix).toArray(positions, i);
  if (matrix.determinant() > 0) return { ...part, positions };
  const rewound = (values: number[], width: number): number[] =>
    values.map((_, i) => values[i + width * [0, 1, -1][Math.floor(i / width) % 3]]);
  const { uvs, colors } = part;
  return {
    ...part,
    positions: rewound(positions, 3),
    uvs: uvs && rewound(uvs, 2),
    colors: colors && rewound(colors, 3),
  };
}

/** In metres, and in the file's own axes: like ROS, it ignores `up_axis`. A throw says what is wrong with "it". */
export function readCollada(source: MeshSource): MeshPart[] {
  const root = parseXml(source.bytes);
  const byId = new Map(within(root, "*").map((element) => [attributeOf(element, "id"), element]));
  const find: Find = (reference) => (reference ? byId.get(reference.replace(/^#/, "")) : undefined);
  const parts: MeshPart[] = [];
  let [nodes, triangles] = [0, 0];
  const unit = Number(attributeOf(childOf(childOf(root, "asset"), "unit"), "meter") ?? 1);
  const scene = find(attributeOf(childOf(childOf(root, "scene"), "instance_visual_scene"), "url"));
  const queue: [Element | undefined, Matrix4][] = [
    [scene ?? within(root, "visual_scene")[0], new Matrix4().makeScale(unit, unit, unit)],
  ];
  for (const [node, parent] of queue) {
    if (++nodes > MAX_NODES) throw new Error(`it has over ${MAX_NODES} nodes`);
    if (!node) continue;
    const matrix = parent.clone().multiply(transformOf(node));
    for (const child of childrenOf(node, "node")) queue.push([child, matrix]);
    for (const child of childrenOf(node, "instance_node"))
      queue.push([find(attributeOf(child, "url")), matrix]);
    for (const instance of childrenOf(node, "instance_geometry")) {
      const mesh = childOf(find(attributeOf(instance, "url")), "mesh");
      for (const faces of ["triangles", "polylist", "polygons"].flatMap((name) => childrenOf(mesh, name))) {
        triangles += Number(attributeOf(faces, "count") ?? 0);
        checkTriangleLimit(triangles);
        const bound = within(instance, "instance_material").find(
          (each) => attributeOf(each, "symbol") === attributeOf(faces, "material"),
        );
        const paint = paintOf(find(attributeOf(bound, "target")), find, source);
        parts.push(transformed({ ...cornersOf(faces, find), ...paint }, matrix));
      }
    }
  }
  const found = parts.filter(({ positions }) => positions.length > 0);
  if (found.length === 0 || !found.every(({ positions }) => positions.every(Number.isFinite)))
    throw new Error("it has no triangles that can be read");
  return found;
}
