import { dirname } from "node:path";
import { Document, NodeIO } from "@gltf-transform/core";
import { ConeGeometry } from "three";
import { expect, test } from "vitest";
import { checkEpisode } from "../../harness/diagnose/check-episode.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { loadTasks } from "../../scenes/task/library.ts";
import { calibrate, ID, square } from "../../sim/camera.ts";
import { UP } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { extent } from "../../sim/shapes.ts";
import { newFile } from "../support/files.js";
import { started } from "../support/scenes.js";

/** A box 6 wide, 3 high along y, and 4 deep, in the given unit per centimetre. */
function brickObj(unit) {
  const corners = [0, 1].flatMap((x) =>
    [0, 1].flatMap((y) => [0, 1].map((z) => `v ${6 * x * unit} ${3 * y * unit} ${4 * z * unit}`)),
  );
  return [...corners, "f 1 2 4 3", "f 5 7 8 6", "f 1 5 6 2", "f 3 4 8 7", "f 1 3 7 5", "f 2 6 8 4"].join(
    "\r\n",
  );
}

const brickPly = () =>
  `ply\nformat ascii 1.0\nelement vertex 8\nproperty float x\nproperty float y\nproperty float z\nelement face 6
property list uchar int vertex_indices\nend_header\n${brickObj(0.01)
    .replaceAll("v ", "")
    .replace(/^f (.*)/gm, (_, face) => `4 ${face.replace(/\d/g, (vertex) => vertex - 1)}`)}`;

/** A cone 5 cm high, by way of its node's scale. */
function coneGlb() {
  const { attributes, index } = new ConeGeometry(2, 5, 8);
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", attributes.position.array))
    .setIndices(accessor("SCALAR", index.array));
  document
    .createScene()
    .addChild(
      document
        .createNode()
        .setMesh(document.createMesh().addPrimitive(primitive))
        .setScale([0.01, 0.01, 0.01]),
    );
  return new NodeIO().writeBinary(document);
}

async function taskWith(kind, name, content) {
  const file = newFile(
    "task.yaml",
    `id: own\ninstruction: Do it.\nkinds:\n  Widget: { mass: 0.05, ${kind} }\nobjects: { it: { kind: widget }, bin: { kind: bin } }\ngoals: [{ put: it, in: bin }]`,
  );
  if (name) newFile(name, content, dirname(file));
  return (await loadTasks(undefined, [file]))[0];
}

test.each([
  ["a box", 0.02, () => taskWith("box: [0.07, 0.03, 0.02]")],
  ["a sphere", 0.04, () => taskWith("sphere: 0.02")],
  ["a cylinder", 0.05, () => taskWith("cylinder: [0.02, 0.05]")],
  ["an OBJ", 0.03, () => taskWith("mesh: w.obj", "w.obj", `\ufeff${brickObj(0.01)}`)],
  [
    "an OBJ in millimetres, with z up",
    0.04,
    () => taskWith("mesh: w.OBJ, scale: 0.001, up: z", "w.OBJ", brickObj(10)),
  ],
  ["a PLY, which has z up", 0.04, () => taskWith("mesh: w.ply", "w.ply", brickPly())],
  ["a GLB", 0.05, async () => taskWith("mesh: w.glb", "w.glb", await coneGlb())],
])("%s stands at its height, is drawn, and is put in a bin", async (_, height, make) => {
  const task = await make();
  const scene = placeScene(task, 0);
  const [{ solids, pose }] = scene.world.bodies;
  expect(extent(solids, pose, UP)[1]).toBeCloseTo(height, 3);
  const { trueState } = started(scene);
  const { ids } = new Rasteriser(scene.world).render(
    trueState,
    calibrate(scene.world.cameras.main, trueState.robot.hand, square(224)),
  );
  expect(ids.filter((id) => id === ID.firstBody).length).toBeGreaterThan(50);
  expect(await checkEpisode(task, 0)).toBeUndefined();
});

test.each([
  [
    "mesh: w.obj",
    brickObj(10),
    /task\.yaml:4: kinds\.Widget\.mesh: .*60 long.*millimetres\. Give "scale: 0\.001"/,
  ],
  ["mesh: w.obj", brickObj(1), /centimetres\. Give "scale: 0\.01"/],
  ["mesh: w.obj", brickObj(0.00001), /unit seems to be wrong/],
  ["mesh: w.obj", "# nothing", /no triangles/],
  ["mesh: w.obj", "v 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nf 1 2 3", /too flat/],
  ["mesh: other.glb", "", /other\.glb.*no such file/],
  ["mesh: w.fbx", "", /\.glb, \.gltf, \.obj, \.ply, \.stl/],
  ["box: [60, 30, 40]", "", /:4: .*\[60,30,40\].*millimetres/],
  ["sphere: 0.02, box: [0.1, 0.1, 0.1]", "", /exactly one of/],
])("the kind %j, case %#, is refused with its cause", async (kind, content, message) => {
  await expect(taskWith(kind, "w.obj", content)).rejects.toThrow(message);
});
