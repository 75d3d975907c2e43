// Reads the triangles of a .glb or .gltf file, as a viewer shows its scene before any animation.
import { type Document, type Material, type Node, Primitive } from "@gltf-transform/core";
import type { InstancedMesh, PBRSpecularGlossiness, Transform } from "@gltf-transform/extensions";
import { Color, LinearSRGBColorSpace, Matrix4, Quaternion, Vector2, Vector3 } from "three";
import { readDocument } from "./gltf-document.ts";
import { checkTriangleLimit } from "./limit.ts";
import { hexOf, type MeshPart } from "./part.ts";
import type { MeshSource } from "./source.ts";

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

/** Gives a vertex's place in the scene. Morph targets move it first, then its joints if it has a skin, or else `matrix`. */
function vertexTransform(node: Node, primitive: Primitive, matrix: Matrix4): (index: number) => Vector3 {
  const morphs = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  const skin = node.getSkin();
  const joints = skin?.listJoints().map((joint, i) => {
    const bind = skin.getInverseBindMatrices()?.getElement(i, []);
    return new Matrix4()
      .fromArray(joint.getWorldMatrix())
      .multiply(bind ? new Matrix4().fromArray(bind) : new Matrix4());
  });
  const [positions, bones, weights] = ["POSITION", "JOINTS_", "WEIGHTS_"].map((prefix) => {
    const names = primitive.listSemantics().filter((name) => name.startsWith(prefix));
    const accessors = names.sort().flatMap((name) => primitive.getAttribute(name) ?? []);
    return (index: number): number[] => accessors.flatMap((each) => each.getElement(index, [] as number[]));
  });
  const targets = primitive.listTargets().map((target) => target.getAttribute("POSITION"));
  return (index) => {
    const point = new Vector3().fromArray(positions(index));
    for (const [i, target] of targets.entries())
      if (target && morphs[i])
        point.addScaledVector(new Vector3().fromArray(target.getElement(index, [])), morphs[i]);
    if (!joints || bones(index).length === 0) return point.applyMatrix4(matrix);
    const shares = weights(index);
    return bones(index).reduce(
      (sum, bone, i) => sum.addScaledVector(point.clone().applyMatrix4(joints[bone]), shares[i]),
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

/** Where each copy of a node's mesh is. There is one, unless it is instanced. */
function copiesOf(node: Node): Matrix4[] {
  const matrix = new Matrix4().fromArray(node.getWorldMatrix());
  const batch = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
  if (!batch) return [matrix];
  return Array.from({ length: batch.listAttributes()[0]?.getCount() ?? 0 }, (_, i) => {
    const read = (name: string, usual: number[]): number[] =>
      batch.getAttribute(name)?.getElement(i, usual) ?? usual;
    return new Matrix4()
      .compose(
        new Vector3().fromArray(read("TRANSLATION", [0, 0, 0])),
        new Quaternion().fromArray(read("ROTATION", [0, 0, 0, 1])),
        new Vector3().fromArray(read("SCALE", [1, 1, 1])),
      )
      .premultiply(matrix);
  });
}

/** A primitive's colour and image, and how to get a vertex's place in the image, or else its own colour. */
interface Paint extends Pick<MeshPart, "color" | "image"> {
  uvAt?(index: number): number[];
  colorAt?(index: number): number[];
}

function paintOf(primitive: Primitive): Paint {
  const material = primitive.getMaterial();
  const older = material?.getExtension<PBRSpecularGlossiness>("KHR_materials_pbrSpecularGlossiness");
  const factor = older?.getDiffuseFactor() ?? material?.getBaseColorFactor();
  const color = factor && hexOf(factor, LinearSRGBColorSpace);
  const image = (older?.getDiffuseTexture() ?? material?.getBaseColorTexture())?.getImage();
  const mapping = older?.getDiffuseTextureInfo() ?? material?.getBaseColorTextureInfo();
  const transform = mapping?.getExtension<Transform>("KHR_texture_transform");
  const uvs = primitive.getAttribute(`TEXCOORD_${transform?.getTexCoord() ?? mapping?.getTexCoord()}`);
  if (image?.length && uvs) {
    const [scale, offset] = [transform?.getScale() ?? [1, 1], transform?.getOffset() ?? [0, 0]].map((pair) =>
      new Vector2().fromArray(pair),
    );
    const uvAt = (index: number): number[] =>
      new Vector2()
        .fromArray(uvs.getElement(index, []))
        .multiply(scale)
        .rotateAround(new Vector2(), -(transform?.getRotation() ?? 0))
        .add(offset)
        .toArray();
    return { color, image, uvAt };
  }
  const colors = primitive.getAttribute("COLOR_0");
  const colorAt = (index: number): number[] =>
    new Color()
      .fromArray(colors?.getElement(index, []) ?? [])
      .convertLinearToSRGB()
      .toArray();
  return { color, ...(colors && { colorAt }) };
}

export async function readGltf(source: MeshSource): Promise<MeshPart[]> {
  const parts: { material: Material | null; part: MeshPart }[] = [];
  const partFor = (material: Material | null, { color, image, uvAt, colorAt }: Paint): MeshPart => {
    const found = parts.find(
      (each) => each.material === material && !each.part.uvs === !uvAt && !each.part.colors === !colorAt,
    );
    const part = found?.part ?? { positions: [], color, image, uvs: uvAt && [], colors: colorAt && [] };
    if (!found) parts.push({ material, part });
    return part;
  };
  let triangles = 0;
  for (const node of shownNodes(await readDocument(source))) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const count = primitive.getAttribute("POSITION")?.getCount();
      if (!count) continue;
      const [indices, copies, paint] = [
        triangleIndices(primitive, count),
        copiesOf(node),
        paintOf(primitive),
      ];
      triangles += (copies.length * indices.length) / 3;
      checkTriangleLimit(triangles);
      if (indices.length % 3 !== 0 || indices.some((index) => index >= count))
        throw new Error("it is damaged: a triangle lacks a vertex. Export it again");
      const part = partFor(primitive.getMaterial(), paint);
      for (const matrix of copies) {
        const place = vertexTransform(node, primitive, matrix);
        const vertices: { point: Vector3; paint: number[] }[] = new Array(count);
        // A mirrored node turns its triangles inside out.
        for (const index of matrix.determinant() < 0 ? indices.toReversed() : indices) {
          vertices[index] ??= { point: place(index), paint: (paint.uvAt ?? paint.colorAt)?.(index) ?? [] };
          const vertex = vertices[index];
          part.positions.push(vertex.point.x, vertex.point.y, vertex.point.z);
          (part.uvs ?? part.colors)?.push(...vertex.paint);
        }
      }
    }
  }
  return parts.map(({ part }) => part);
}
