// Reads the triangles of a .glb or .gltf file, as a viewer shows its scene before any animation.
import { type Document, Logger, type Node, NodeIO, Primitive } from "@gltf-transform/core";
import { Matrix4, Vector3 } from "three";
import { messageOf } from "../../../sim/errors.ts";
import { checkTriangleLimit } from "./limit.ts";

/** Extensions that concern only looks, or whose whole effect is in ordinary accessors. */
const HARMLESS =
  /^(KHR_mesh_quantization$|KHR_lights_|KHR_materials_|KHR_techniques_|(KHR|EXT|MSFT)_texture_)/;
const COMPRESSED = /_(draco_mesh|meshopt)_compression$/;
/** A file need not mark it as required, but without it all copies but one are lost. */
const INSTANCING = "EXT_mesh_gpu_instancing";

async function readDocument(path: string): Promise<Document> {
  const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT)).setStrictResources(false);
  const { json, resources } = await io.readAsJSON(path).catch((thrown) => {
    throw new Error(
      thrown.code === "ENOENT"
        ? `its data is in "${thrown.path}", which is missing. Put that back, or export one .glb file`
        : `it cannot be read as glTF 2.0 (${messageOf(thrown)}). Export it again`,
    );
  });
  if (json.extensionsUsed?.includes(INSTANCING))
    throw new Error(`it uses ${INSTANCING}, which cannot be read. Export it without GPU instancing`);
  const needed = json.extensionsRequired?.find((name) => !HARMLESS.test(name));
  if (needed)
    throw new Error(
      COMPRESSED.test(needed)
        ? `it is compressed with ${needed}, which cannot be read. Export it without compression`
        : `it needs the extension ${needed}, which cannot be read. Export it without that, or as OBJ`,
    );
  const short = json.buffers?.find(({ uri, byteLength }) => uri && resources[uri].byteLength < byteLength);
  if (short) throw new Error("its data is cut short. Export it again");
  // A mesh is drawn in one colour, so a texture that is missing or of a rare format does no harm.
  const meshes = json.meshes?.map((mesh) => ({
    ...mesh,
    primitives: mesh.primitives.map(({ material, ...shape }) => shape),
  }));
  const bare = { ...json, meshes, extensionsRequired: [], materials: [], textures: [], images: [] };
  return io.readJSON({ json: bare, resources }).catch((thrown) => {
    throw new Error(`it is damaged or cut short (${messageOf(thrown)}). Export it again`);
  });
}

/** Three vertex numbers for each triangle. Points and lines have none. */
function triangleIndices(primitive: Primitive, vertices: number): number[] {
  const listed = primitive.getIndices()?.getArray();
  const order = listed ? [...listed] : Array.from({ length: vertices }, (_, i) => i);
  switch (primitive.getMode()) {
    case Primitive.Mode.TRIANGLES:
      return order;
    case Primitive.Mode.TRIANGLE_STRIP:
      return order.slice(2).flatMap((last, i) => [order[i + (i % 2)], order[i + 1 - (i % 2)], last]);
    case Primitive.Mode.TRIANGLE_FAN:
      return order.slice(2).flatMap((last, i) => [order[0], order[i + 1], last]);
    default:
      return [];
  }
}

/** Gives a vertex's place in the scene. Morph targets move it first, then its joints if it has a skin, or else its node. */
function vertexTransform(node: Node, primitive: Primitive): (index: number) => Vector3 {
  const morphs = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  const matrix = new Matrix4().fromArray(node.getWorldMatrix());
  const skin = node.getSkin();
  const joints = skin?.listJoints().map((joint, i) => {
    const bind = skin.getInverseBindMatrices()?.getElement(i, []);
    return new Matrix4()
      .fromArray(joint.getWorldMatrix())
      .multiply(bind ? new Matrix4().fromArray(bind) : new Matrix4());
  });
  return (index) => {
    const values = (prefix: string): number[] =>
      primitive
        .listSemantics()
        .filter((name) => name.startsWith(prefix))
        .sort()
        .flatMap((name) => primitive.getAttribute(name)?.getElement(index, [] as number[]) ?? []);
    const point = new Vector3().fromArray(values("POSITION"));
    for (const [i, target] of primitive.listTargets().entries()) {
      const shift = target.getAttribute("POSITION")?.getElement(index, []);
      if (shift && morphs[i]) point.addScaledVector(new Vector3().fromArray(shift), morphs[i]);
    }
    const [bones, weights] = [values("JOINTS_"), values("WEIGHTS_")];
    if (!joints || bones.length === 0) return point.applyMatrix4(matrix);
    return bones.reduce(
      (sum, bone, i) => sum.addScaledVector(point.clone().applyMatrix4(joints[bone]), weights[i]),
      new Vector3(),
    );
  };
}

/** A file can hold other scenes, and nodes that are in none, such as coarser levels of detail. */
function shownNodes(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  if (!scene) return root.listNodes();
  const shown = new Set<Node>();
  scene.traverse((node) => shown.add(node));
  return root.listNodes().filter((node) => shown.has(node));
}

/** Three corners for each triangle. */
export async function readGltf(path: string): Promise<Vector3[]> {
  const corners: Vector3[] = [];
  for (const node of shownNodes(await readDocument(path))) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const positions = primitive.getAttribute("POSITION");
      if (!positions) continue;
      const indices = triangleIndices(primitive, positions.getCount());
      checkTriangleLimit(corners.length + indices.length);
      // A mirrored node turns its triangles inside out.
      if (new Matrix4().fromArray(node.getWorldMatrix()).determinant() < 0) indices.reverse();
      corners.push(...indices.map(vertexTransform(node, primitive)));
    }
  }
  return corners;
}
