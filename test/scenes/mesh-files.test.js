// Mesh files as tools save them. Each holds a brick of 60 x 30 x 40 mm, unless its test says otherwise.
import { dirname } from "node:path";
import { Document, NodeIO } from "@gltf-transform/core";
import { EXTMeshoptCompression, KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer";
import { Box3, BoxGeometry, Triangle, Vector3 } from "three";
import { expect, test } from "vitest";
import { readTriangles } from "../../scenes/catalogue/mesh-formats/index.ts";
import { newFile } from "../support/files.js";

const BRICK = { size: [60, 30, 40], volume: 72 };
const CORNERS = [...new BoxGeometry(0.06, 0.03, 0.04).toNonIndexed().attributes.position.array];
const chunks = (list, n) => Array.from({ length: list.length / n }, (_, i) => list.slice(n * i, n * i + n));

function read(name, content, beside = {}) {
  const path = newFile(name, content);
  for (const [other, bytes] of Object.entries(beside)) newFile(other, bytes, dirname(path));
  return readTriangles(path);
}

/** The size in mm, and the volume in ml, which is right only if every face is there and faces out. */
async function measure(...file) {
  const points = (await read(...file)).flatMap(({ positions }) =>
    chunks(positions, 3).map((p) => new Vector3(...p)),
  );
  const bounds = new Box3().setFromPoints(points);
  const triangles = chunks(
    points.map((point) => point.sub(bounds.min)),
    3,
  );
  const volume = triangles.reduce((sum, [a, b, c]) => sum + a.dot(b.clone().cross(c)) / 6, 0);
  const area = triangles.reduce((sum, corners) => sum + new Triangle(...corners).getArea(), 0);
  return {
    size: bounds
      .getSize(new Vector3())
      .toArray()
      .map((side) => Math.round(1e3 * side)),
    volume: Math.round(1e6 * volume),
    area: Math.round(1e4 * area),
  };
}

const VERTICES = [0, 0.06].flatMap((x) => [0, 0.03].flatMap((y) => [0, 0.04].map((z) => `v ${x} ${y} ${z}`)));
const FACES = ["f 1 2 4 3", "f 5 7 8 6", "f 1 5 6 2", "f 3 4 8 7", "f 1 3 7 5", "f 2 6 8 4"];
const OBJ = [...VERTICES, ...FACES].join("\n");

test.each([
  ["a loose edge", [...VERTICES, "v 1 1 1", "o a", ...FACES.slice(1), "l 1 9", "o b", FACES[0]].join("\n")],
  ["a loose point", `${OBJ}\np 1`],
  ["decimal commas", OBJ.replaceAll(".", ",")],
  ["commas between numbers", OBJ.replace(/^v (\S+) (\S+)/gm, "v $1, $2,")],
  ["bare carriage returns", OBJ.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\ufeff${OBJ}`, "utf16le")],
  ["tabs, and comments after values", OBJ.replaceAll(" ", "\t").replaceAll("\n", " # 1 2\n")],
  ["a continued line", OBJ.replace("f 1 2 ", "f 1 2 \\\r\n")],
  ["a comment that ends in a backslash", `# From C:\\scans\\\n${OBJ}`],
  ["vertex colours", OBJ.replace(/^v .*/gm, "$& 0.5 0.5 0.5")],
  ["texture and normal indices", OBJ.replace(/^f .*/gm, (face) => face.replace(/\d/g, "$&/1/1"))],
  ["negative indices", `${OBJ.replace(/^f .*/gm, (face) => face.replace(/\d/g, (i) => i - 9))}\nv 1 1 1`],
  ["faces before vertices", [...FACES, ...VERTICES].join("\n")],
  ["map coordinates", OBJ.replace(/^v (\S+)/gm, (_, x) => `v ${500_000 + Number(x)}`)],
])("an OBJ with %s is read whole", async (_, content) => {
  expect(await measure("a.obj", content)).toMatchObject(BRICK);
});

test("an OBJ's concave face is not filled in", async () => {
  // An L of three squares of 20 mm, 10 mm thick. A fan from its first corner would cross the notch.
  const outline = ["0.04 0.02", "0.02 0.02", "0.02 0.04", "0 0.04", "0 0", "0.04 0"];
  const vertices = [0, 0.01].flatMap((z) => outline.map((xy) => `v ${xy} ${z}`));
  const sides = outline.map((_, i) => `f ${i + 1} ${((i + 1) % 6) + 1} ${((i + 1) % 6) + 7} ${i + 7}`);
  const content = [...vertices, "f 6 5 4 3 2 1", "f 7 8 9 10 11 12", ...sides].join("\n");
  expect(await measure("a.obj", content)).toEqual({ size: [40, 40, 10], volume: 12, area: 2 * 12 + 16 });
});

function binaryStl(header) {
  const bytes = Buffer.alloc(84 + 12 * 50);
  bytes.write(header);
  bytes.writeUInt32LE(12, 80);
  for (const [i, value] of CORNERS.entries())
    bytes.writeFloatLE(value, 96 + 50 * Math.floor(i / 9) + 4 * (i % 9));
  return bytes;
}
const facetOf = (nine) =>
  `facet normal 0 0 0\nouter loop\n${chunks(nine, 3)
    .map((point) => `  vertex ${point.map((value) => value.toExponential(6)).join(" ")}\n`)
    .join("")}endloop\nendfacet\n`;
const ASCII_STL = `solid brick\n${chunks(CORNERS, 9).map(facetOf).join("")}endsolid brick\n`;

test.each([
  ["binary", binaryStl("")],
  ['binary, and begins with "solid"', binaryStl("solid brick")],
  ["ASCII", ASCII_STL],
  ["ASCII in capitals, with decimal commas", ASCII_STL.toUpperCase().replaceAll(".", ",")],
])("an STL that is %s is read whole", async (_, content) => {
  expect(await measure("a.stl", content)).toMatchObject(BRICK);
});

const COMPONENTS = { Float32Array: 5126, Int16Array: 5122, Uint16Array: 5123 };
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
const floats = (values, type = "VEC3") => [Float32Array.from(values), type];
const scaled = (factor) => floats(CORNERS.map((value) => value * factor));
const meshOf = (primitive, more) => [
  { primitives: [{ attributes: { POSITION: 0 }, ...primitive }], ...more },
];

/** A .gltf with one accessor for each array. The first holds the positions. */
const gltf = (changes = {}, arrays = [floats(CORNERS)]) =>
  JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: meshOf(),
    accessors: arrays.map(([array, type], bufferView) => ({
      bufferView,
      type,
      componentType: COMPONENTS[array.constructor.name],
      count: array.length / WIDTHS[type],
    })),
    bufferViews: arrays.map(([{ byteLength }], buffer) => ({ buffer, byteLength })),
    buffers: arrays.map(([{ buffer, byteLength }]) => ({
      byteLength,
      uri: `data:application/octet-stream;base64,${Buffer.from(buffer).toString("base64")}`,
    })),
    ...changes,
  });
const needing = (name) => ({ extensionsUsed: [name], extensionsRequired: [name] });
const EXTERNAL = gltf({ buffers: [{ uri: "the%20data.bin", byteLength: 4 * CORNERS.length }] });
/** Each of the brick's sides as a strip or a fan, from its four corners in the given order. */
const sidesAs = (mode, order) =>
  gltf(
    { meshes: [{ primitives: FACES.map((_, POSITION) => ({ mode, attributes: { POSITION } })) }] },
    FACES.map((face) =>
      floats(order.flatMap((i) => VERTICES[face.split(" ")[i] - 1].split(" ").slice(1).map(Number))),
    ),
  );
const forEachCorner = (four) => Array(36).fill(four).flat();

test.each([
  ["embedded data", gltf()],
  ["its data in another file", EXTERNAL, { "the data.bin": Buffer.from(Float32Array.from(CORNERS).buffer) }],
  [
    "quantised positions",
    gltf({ ...needing("KHR_mesh_quantization"), nodes: [{ mesh: 0, scale: [1e-5, 1e-5, 1e-5] }] }, [
      [Int16Array.from(CORNERS, (value) => Math.round(value * 1e5)), "VEC3"],
    ]),
  ],
  [
    "a missing texture in a rare format",
    gltf({
      ...needing("EXT_texture_webp"),
      images: [{ uri: "gone.webp" }],
      textures: [{ extensions: { EXT_texture_webp: { source: 0 } } }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      meshes: meshOf({ material: 0 }),
    }),
  ],
  [
    "another scene, and a node that is in none",
    gltf({
      scene: 1,
      scenes: [{ nodes: [0] }, { nodes: [1] }],
      nodes: [{ mesh: 0, translation: [0.1, 0, 0] }, { mesh: 0 }, { mesh: 0, scale: [2, 2, 2] }],
    }),
  ],
  ["a mirrored parent", gltf({ nodes: [{ children: [1], scale: [-1, 1, 1] }, { mesh: 0 }] })],
  ["triangle strips", sidesAs(5, [1, 2, 4, 3])],
  ["triangle fans", sidesAs(6, [1, 2, 3, 4])],
  [
    "a morph target",
    gltf({ meshes: meshOf({ targets: [{ POSITION: 1 }] }, { weights: [0.5] }) }, [scaled(0.5), scaled(1)]),
  ],
  [
    "a skin",
    gltf(
      {
        scenes: [{ nodes: [0, 1] }],
        nodes: [{ mesh: 0, skin: 0, scale: [3, 3, 3] }, { scale: [4, 4, 4] }],
        skins: [{ joints: [1], inverseBindMatrices: 3 }],
        meshes: meshOf({ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 } }),
      },
      [
        scaled(0.5),
        [Uint16Array.from(forEachCorner([0, 0, 0, 0])), "VEC4"],
        floats(forEachCorner([1, 0, 0, 0]), "VEC4"),
        floats([0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1], "MAT4"),
      ],
    ),
  ],
])("a glTF with %s is read as a viewer shows it", async (_, content, beside = {}) => {
  expect(await measure("a.gltf", content, beside)).toMatchObject(BRICK);
});

async function compressedGlb(Extension, dependencies) {
  const { attributes, index } = new BoxGeometry(0.06, 0.03, 0.04);
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, { array }) =>
    document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", attributes.position))
    .setIndices(accessor("SCALAR", index));
  document
    .createScene()
    .addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  document.createExtension(Extension).setRequired(true);
  return new NodeIO()
    .registerExtensions([Extension])
    .registerDependencies(dependencies)
    .writeBinary(document);
}

test("a GLB that is compressed with Draco or meshopt is read whole", async () => {
  await MeshoptEncoder.ready;
  const encoders = {
    "draco3d.encoder": await draco.createEncoderModule(),
    "meshopt.encoder": MeshoptEncoder,
  };
  for (const Extension of [KHRDracoMeshCompression, EXTMeshoptCompression])
    expect(await measure("a.glb", await compressedGlb(Extension, encoders))).toMatchObject(BRICK);
});

test("each instance of a glTF's mesh is read", async () => {
  const instancing = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } };
  const content = gltf(
    { ...needing("EXT_mesh_gpu_instancing"), nodes: [{ mesh: 0, extensions: instancing }] },
    [floats(CORNERS), floats([0, 0, 0, 0.1, 0, 0])],
  );
  expect(await measure("a.gltf", content)).toMatchObject({ size: [160, 30, 40], volume: 144 });
});

/** The brick in orange, with four corners to a face. */
function ply(format) {
  const header = ["ply", `format ${format} 1.0`, "element vertex 8"]
    .concat(["x", "y", "z"].map((axis) => `property float ${axis}`))
    .concat(["red", "green", "blue"].map((channel) => `property uchar ${channel}`))
    .concat("element face 6", "property list uchar uchar vertex_indices", "end_header\n")
    .join("\n");
  const [points, faces] = [VERTICES, FACES].map((lines) =>
    lines.map((line) => line.split(" ").slice(1).map(Number)),
  );
  const polygons = faces.map((face) => [4, ...face.map((vertex) => vertex - 1)]);
  if (format === "ascii")
    return (
      header +
      [...points.map((point) => [...point, 255, 51, 0]), ...polygons]
        .map((row) => `${row.join(" ")}\n`)
        .join("")
    );
  const rows = points.flatMap((point) => {
    const bytes = Buffer.from(Float32Array.from(point).buffer);
    return [format === "binary_big_endian" ? bytes.swap32() : bytes, [255, 51, 0]];
  });
  return Buffer.concat([header, ...rows, ...polygons].map((each) => Buffer.from(each)));
}

test.each([
  ["ASCII", ply("ascii")],
  ["ASCII from Windows", `\ufeff${ply("ascii").replaceAll("\n", "\r\n")}`],
  ["little-endian", ply("binary_little_endian")],
  ["big-endian", ply("binary_big_endian")],
])("a PLY that is %s is read whole, with its colours", async (_, content) => {
  expect(await measure("a.ply", content)).toMatchObject(BRICK);
  const [{ colors }] = await read("a.ply", content);
  expect(colors).toEqual(forEachCorner([1, 0.2, 0]));
});

test("an OBJ has a part for each material, with its colour or its texture", async () => {
  const image = Buffer.from("the image");
  const content = [
    "mtllib my brick.mtl",
    ...VERTICES,
    "vt 0.25 0.75",
    "usemtl Material #1",
    ...FACES.slice(1),
  ]
    .concat("usemtl Material #2", FACES[0].replace(/\d/g, "$&/1"))
    .join("\n");
  const parts = await read("a.obj", content, {
    "my brick.mtl":
      "newmtl Material #1\nKd 1 0,2 0\nnewmtl Material #2\nKd 0 0 0\nmap_Kd -s 2 1 1 C:\\scans\\the label.png",
    "the label.png": image,
  });
  expect(parts.map(({ positions, ...paint }) => [positions.length / 9, paint])).toEqual([
    [10, { color: "#ff3300" }],
    [2, { image, uvs: Array(6).fill([0.5, 0.25]).flat() }],
  ]);
});

test("a glTF's colour is turned from linear light into sRGB", async () => {
  const materials = [{ pbrMetallicRoughness: { baseColorFactor: [1, 0.2159, 0, 1] } }];
  const [{ color }] = await read("a.gltf", gltf({ materials, meshes: meshOf({ material: 0 }) }));
  expect(color).toBe("#ff8000");
});

test.each([
  ["a.obj", /line 15: a face names vertex "9", and the file has 8/, `${OBJ}\nf 1 2 9`],
  ["a.obj", /line 15: .*vertex "0"/, `${OBJ}\nf 0 1 2`],
  ["a.obj", /line 15: a face needs three corners/, `${OBJ}\nf 1 2`],
  ["a.obj", /line 1: a vertex needs three numbers/, `v 1.#QNAN 0 0\n${OBJ}`],
  ["a.obj", /NURBS.*Export it as polygons/, `${OBJ}\ncstype bspline\nsurf 0 1 0 1 1 2 3 4`],
  ["a.obj", /no triangles.*with its faces/, VERTICES.join("\n")],
  ["a.stl", /cut short/, binaryStl("solid").subarray(0, 400)],
  ["a.stl", /cut short/, ASCII_STL.slice(0, ASCII_STL.lastIndexOf("facet normal"))],
  ["a.glb", /git lfs pull/, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"],
  ["a.glb", /cannot be read as glTF 2\.0/, OBJ],
  ["a.gltf", /the data\.bin", which is missing/, EXTERNAL],
  [
    "a.gltf",
    /cut short/,
    gltf({ buffers: [{ uri: "data:application/octet-stream;base64,AAAA", byteLength: 432 }] }),
  ],
  ["a.gltf", /needs the extension ACME_voxels/, gltf(needing("ACME_voxels"))],
  ["a.ply", /cut short/, ply("binary_little_endian").subarray(0, -5)],
  ["a.ply", /cut short/, ply("ascii").slice(0, -5)],
  ["a.ply", /names vertex 8, and the file has 8/, ply("ascii").replace("4 0 1 3 2", "4 0 1 3 8")],
  ["a.ply", /no triangles.*with its faces/, ply("ascii").replace("face 6", "face 0")],
  ["a.ply", /over 1,000,000 triangles/, ply("ascii").replace("face 6", "face 1000001")],
  ["a.obj", /over 1,000,000 triangles/, OBJ + "\nf 1 2 3".repeat(1e6)],
  ["a.gltf", /over 1,000,000 triangles/, gltf().replace('"count":36', '"count":3000003')],
])("%s is refused with %s", async (name, message, content) => {
  await expect(measure(name, content)).rejects.toThrow(message);
});
